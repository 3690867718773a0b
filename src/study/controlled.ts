/** The record of the controlled experiments. */

import { mean } from "simple-statistics";
import { groupBy } from "../base/collections.ts";
import { labelsOf, subset } from "../datasets/corpus.ts";
import { judge } from "../detectors/evaluation.ts";
import { estimateOf } from "../stats/intervals.ts";
import { partOf } from "../tasks/task.ts";
import { decide } from "./claims.ts";
import { controlCases } from "./evidence.ts";
import { arms, type Factor, factors } from "./factors.ts";
import type { Observation } from "./observations.ts";
import type { StudySettings } from "./options.ts";
import type { Controlled } from "./results.ts";
import type { Runner } from "./runner.ts";
import type { Experiments } from "./trials.ts";

async function describeSubsets(drawn: Experiments["subsets"], runner: Runner): Promise<Controlled["subsets"]> {
  const rows: Controlled["subsets"] = [];
  for (const [{ name, corpus }, seeds] of groupBy(drawn, ({ dataset }) => dataset)) {
    for (const { condition, level, ...arm } of arms) {
      const fetched = await Promise.all(seeds.map(({ task }) => runner.fetch(partOf(task, arm.name))));
      const subsets = fetched.filter((parts) => parts !== undefined);
      if (subsets.length === 0) continue;
      const meanOf = (factor: Factor): number | null =>
        estimateOf(subsets.map(({ measures }) => measures[factor]))?.mean ?? null;
      rows.push({
        dataset: name,
        condition,
        level,
        samples: mean(subsets.map(({ train }) => train.length)),
        vulnerable: mean(subsets.map(({ train }) => labelsOf(subset(corpus, train)).filter(Boolean).length)),
        measures: Object.fromEntries(factors.map((factor) => [factor, meanOf(factor)])) as Record<
          Factor,
          number | null
        >,
      });
    }
  }
  return rows;
}

export async function collectControlled(
  { subsets }: Experiments,
  observations: Observation[],
  settings: StudySettings,
  runner: Runner,
): Promise<Controlled | null> {
  if (!settings.controlled) return null;
  const runs = observations.flatMap(
    ({ setup: { variant, dataset, seed }, target, detector, rows, predictions }): Controlled["runs"] => {
      if (typeof variant === "string" || target.kind === "cross") return [];
      const scores = judge(subset(target.dataset.corpus, rows).entries, predictions);
      return [
        {
          dataset: dataset.name,
          detector,
          condition: variant.condition,
          level: variant.level,
          seed,
          test: target.kind,
          scores,
        },
      ];
    },
  );
  return {
    subsets: await describeSubsets(subsets, runner),
    runs,
    controls: decide(controlCases(observations, settings)),
  };
}
