/** The difference in AUC between two arms of an experiment, with an interval that covers both test data and seeds. */

import { mean, sampleVariance } from "simple-statistics";
import { groupBy, range } from "../base/collections.ts";
import { createRandom, randomIndex } from "../base/random.ts";
import { type Estimate, intervalAround, pooledVariance, varianceOfMean } from "./intervals.ts";
import type { WeightedAuc } from "./ranking.ts";

const replicates = 200;

/** For each bootstrap replicate, how often each group of one test dataset is drawn. */
export type GroupDraws = Uint8Array[];

export function drawGroups(groups: number, ...purpose: string[]): GroupDraws {
  const random = createRandom(0, "bootstrap", ...purpose);
  return range(replicates).map(() => {
    const counts = new Uint8Array(groups);
    for (let i = 0; i < groups; i++) counts[randomIndex(random, groups)]++;
    return counts;
  });
}

/** An AUC on the test samples as they are, and on each replicate. */
export interface Resampled {
  value: number;
  replicates: number[];
  /** How many groups the test samples come from. */
  groups: number;
}

/** `groups` gives each test sample's group. Arms that share `draws` are paired. */
export function resample(auc: WeightedAuc, groups: ArrayLike<number>, draws: GroupDraws): Resampled | null {
  const value = auc();
  if (value === null) return null;
  const weights = new Uint8Array(groups.length);
  const replicates = draws.map((counts) => {
    for (let i = 0; i < weights.length; i++) weights[i] = counts[groups[i]];
    // A replicate that loses a class says nothing of the ranking.
    return auc(weights) ?? 0.5;
  });
  return { value, replicates, groups: new Set(Array.from(groups)).size };
}

/** Two models that differ in one thing, trained with one seed on one dataset. */
export interface Contrast {
  dataset: string;
  seed: number;
  first: Resampled;
  second: Resampled;
}

/** For each dataset and seed, the contrasts that share that data. */
function arrange(contrasts: Contrast[]): Contrast[][][] {
  const datasets = [...groupBy(contrasts, ({ dataset }) => dataset).values()];
  return datasets.map((alike) => [...groupBy(alike, ({ seed }) => seed).values()]);
}

/** One value for each seed. Contrasts that share a seed are no independent evidence, so they are averaged. */
function differences(seeds: Contrast[][], aucOf = (arm: Resampled): number => arm.value): number[] {
  return seeds.map((alike) => mean(alike.map(({ first, second }) => aucOf(first) - aucOf(second))));
}

/** For each dataset, the mean variance over seeds of several experiments that are alike in design. */
export function typicalVariances(experiments: Contrast[][]): Map<string, number> {
  const repeated = experiments.flatMap(arrange).filter((seeds) => seeds.length > 1);
  const byDataset = [...groupBy(repeated, ([[{ dataset }]]) => dataset)].filter(([, alike]) => alike.length >= 5);
  return new Map(
    byDataset.map(([dataset, alike]) => [dataset, mean(alike.map((seeds) => sampleVariance(differences(seeds))))]),
  );
}

/**
 * The mean of AUC(first) − AUC(second), every dataset counting alike. The test variance is that of the replicates. The
 * seed variance is that of resampling each dataset's seeds, in its closed form s²/n. With one seed, the datasets stand
 * in for seeds.
 */
export function pairedEffect(
  contrasts: Contrast[],
  alpha: number,
  typical?: ReadonlyMap<string, number>,
): Estimate | null {
  if (contrasts.length === 0) return null;
  const datasets = arrange(contrasts);
  const means = (aucOf?: (arm: Resampled) => number): number[] =>
    datasets.map((seeds) => mean(differences(seeds, aucOf)));
  const centre = mean(means());
  const repeated = datasets.every((seeds) => seeds.length > 1);
  if (!repeated && datasets.length < 2) return { mean: centre, interval: null };
  const ofSeeds = repeated
    ? pooledVariance(datasets.map((seeds) => varianceOfMean(differences(seeds), typical?.get(seeds[0][0].dataset))))
    : varianceOfMean(means());
  const resampled = range(replicates).map((i) => mean(means((arm) => arm.replicates[i])));
  // A bootstrap of n groups sees (n − 1)/n of the variance, on n − 1 degrees of freedom. Its replicates add noise too.
  const n = Math.max(2, Math.min(...contrasts.flatMap(({ first, second }) => [first.groups, second.groups])));
  const ofTests = {
    variance: (sampleVariance(resampled) * n) / (n - 1),
    freedom: 1 / (1 / (n - 1) + 1 / (replicates - 1)),
  };
  const [low, high] = intervalAround(centre, [ofSeeds, ofTests], alpha);
  return { mean: centre, interval: [Math.max(-1, low), Math.min(1, high)] };
}
