/** The record of the controlled experiments. */

import { mean } from "simple-statistics";
import { groupBy } from "../base/collections.ts";
import { labelsOf, subset } from "../datasets/corpus.ts";
import { judge } from "../detectors/evaluation.ts";
import { estimateOf } from "../stats/intervals.ts";
import { partOf } from "../tasks/task.ts";
import { arms, type Factor, factors } from "./factors.ts";
import type { Observation } from "./observations.ts";
import type { Claim, Controlled } from "./results.ts";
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

function runsOf({ setup, target, detector, rows, predictions }: Observation): Controlled["runs"] {
  const { variant, dataset, seed } = setup;
  if (typeof variant === "string" || target.kind === "cross") return [];
  const { condition, level } = variant;
  const scores = judge(subset(target.dataset.corpus, rows).entries, predictions);
  return [{ dataset: dataset.name, detector, condition, level, seed, test: target.kind, scores }];
}

export async function collectControlled(
  { subsets }: Experiments,
  observations: Observation[],
  controls: Claim[],
  runner: Runner,
): Promise<Controlled> {
  return { subsets: await describeSubsets(subsets, runner), runs: observations.flatMap(runsOf), controls };
}
