/** Observations, judged. */

import { subset } from "../datasets/corpus.ts";
import { flagModel } from "../detectors/baselines.ts";
import { type FullScores, judge, labelsAndLengths } from "../detectors/evaluation.ts";
import { rocCurve } from "../stats/scores.ts";
import { partOf } from "../tasks/task.ts";
import type { Observation } from "./observations.ts";
import type { Run } from "./results.ts";
import type { Runner } from "./runner.ts";
import type { CurvedRun } from "./summaries.ts";
import type { Trial } from "./trials.ts";

/** The run of an observation that belongs to no controlled experiment. */
export async function runOf(observation: Observation, runner: Runner): Promise<CurvedRun | undefined> {
  const { setup, target, detector, trainedAt, rows, predictions, threshold, duplicatesRemoved } = observation;
  if (typeof setup.variant !== "string") return undefined;
  const { entries } = subset(target.dataset.corpus, rows);
  const scores = judge(entries, predictions);
  const baselines: Record<string, FullScores> = {};
  for (const [name, predicted] of Object.entries(observation.baselines)) baselines[name] = judge(entries, predicted);
  const run: Run = {
    variant: setup.variant,
    trainedOn: setup.dataset.name,
    testedOn: target.dataset.name,
    test: target.kind,
    detector,
    trainedAt,
    scoredAt: target.dataset.granularity,
    seed: setup.seed,
    scores,
    baselines,
    flags: flagModel(scores, baselines),
    threshold,
    trainingSamples: threshold === null ? null : (await runner.read(setup.parts)).train.length,
    duplicatesRemoved,
  };
  return { run, roc: predictions.scores ? rocCurve(labelsAndLengths(entries).labels, predictions.scores, 400) : [] };
}

/** A slice model's run on the single slices of its own test set, given its run on those functions. */
export async function sliceRunOf({ slices }: Trial, own: Run, runner: Runner): Promise<CurvedRun | undefined> {
  const judgement = slices && (await runner.fetch(partOf(slices, "judgement")));
  if (!judgement) return undefined;
  const { roc, ...judged } = judgement;
  return { run: { ...own, ...judged, scoredAt: "slice", flags: flagModel(judged.scores, judged.baselines) }, roc };
}
