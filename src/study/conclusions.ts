/** From the finished tasks to everything in results.json that rests on models. */

import { groupBy } from "../base/collections.ts";
import { pairedEffect } from "../stats/paired-effect.ts";
import { partOf } from "../tasks/task.ts";
import { adviseOnDatasets, cleaningSummary } from "./advice.ts";
import { associate } from "./associations.ts";
import { decide } from "./claims.ts";
import { collectControlled } from "./controlled.ts";
import { casesOf, contrast } from "./evidence.ts";
import { type Imported, type Observation, observeImported, observeTrial } from "./observations.ts";
import type { StudySettings } from "./options.ts";
import type { Advice, Cell, StudyDataset, StudyResults } from "./results.ts";
import type { Runner } from "./runner.ts";
import { runOf, sliceRunOf } from "./runs.ts";
import { type CurvedRun, summarise } from "./summaries.ts";
import { cleaningDetector, type Experiments, type Trial } from "./trials.ts";

export type Conclusions = Pick<
  StudyResults,
  "runs" | "variantRuns" | "summaries" | "controlled" | "claims" | "associations" | "advice"
>;

export interface Finished {
  experiments: Experiments;
  imports: Imported[];
  profiles: StudyDataset[];
  settings: StudySettings;
  runner: Runner;
}

export async function conclude(finished: Finished): Promise<Conclusions & { observations: Observation[] }> {
  const { experiments, imports, profiles, settings, runner } = finished;
  const observations: Observation[] = [];
  const curved: (CurvedRun | undefined)[] = [];
  const record = async (observation: Observation, trial?: Trial): Promise<void> => {
    const judged = await runOf(observation, runner);
    observations.push(observation);
    curved.push(judged);
    if (trial && judged?.run.test === "own") curved.push(await sliceRunOf(trial, judged.run, runner));
  };
  for (const trial of experiments.trials) {
    for (const observation of await observeTrial(trial, runner)) await record(observation, trial);
  }
  for (const imported of imports) await record(await observeImported(imported, runner));

  const judged = curved.filter((run) => run !== undefined);
  const runs = judged.map(({ run }) => run);
  const summaries = summarise(judged);
  const decided = decide(casesOf(observations, settings));
  const controls = decided.filter(({ factor }) => factor === "random");
  // The main grid: each dataset trained on as it comes, whole, under the strict protocol.
  const units = new Map(profiles.map(({ name, granularity }) => [name, granularity]));
  const inGrid = (cell: Cell): boolean => cell.variant === "strict" && cell.trainedAt === units.get(cell.trainedOn);
  return {
    runs: runs.filter(({ variant }) => variant === "strict"),
    variantRuns: runs.filter(({ variant }) => variant !== "strict"),
    summaries,
    controlled: settings.controlled && (await collectControlled(experiments, observations, controls, runner)),
    claims: decided.filter((claim) => !controls.includes(claim)),
    associations: associate(
      profiles.filter(({ role }) => role === "train"),
      summaries.filter(inGrid),
    ),
    advice: {
      datasets: adviseOnDatasets(runs.filter(inGrid)),
      cleaning: await adviseOnCleaning(finished, observations),
    },
    observations,
  };
}

async function adviseOnCleaning(
  { experiments, settings, runner }: Finished,
  observations: Observation[],
): Promise<Advice["cleaning"]> {
  const detector = cleaningDetector(settings);
  const evidence = contrast(observations, { test: "outside", metric: "lengthMatchedAuc" }, ({ setup, ...model }) => {
    if (model.detector !== detector || model.trainedAt !== setup.dataset.granularity) return false;
    return setup.variant === "cleaned" ? "first" : setup.variant === "strict" && "second";
  });
  const advice: Advice["cleaning"] = [];
  for (const [{ name, corpus }, [{ task }]] of groupBy(experiments.cleanings, ({ dataset }) => dataset)) {
    const removed = await runner.fetch(partOf(task, "removed"));
    if (!removed) continue;
    const outsideEffect = pairedEffect(
      evidence.filter(({ dataset }) => dataset === name),
      0.05,
    );
    advice.push({
      dataset: name,
      removed,
      detector,
      outsideEffect,
      summary: cleaningSummary(corpus.entries.length, removed, outsideEffect),
    });
  }
  return advice;
}
