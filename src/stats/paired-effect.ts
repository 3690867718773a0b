/** The difference in AUC between two arms of an experiment, with an interval that covers both test data and seeds. */

import { mean, sampleVariance } from "simple-statistics";
import { groupBy, range } from "../base/collections.ts";
import { createRandom, randomIndex } from "../base/random.ts";
import { type Estimate, intervalAround, varianceOfMean } from "./intervals.ts";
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
  return { value, replicates };
}

/** Two models that differ in one thing, trained with one seed on one dataset. */
export interface Contrast {
  dataset: string;
  seed: number;
  first: Resampled;
  second: Resampled;
}

/**
 * The mean of AUC(first) − AUC(second), every dataset counting alike. Contrasts that share a dataset and a seed share
 * their data, so they are averaged first. The test variance is that of the replicates. The seed variance is that of
 * resampling each dataset's seeds, in its closed form s²/n; with one seed, the datasets stand in for seeds.
 */
export function pairedEffect(contrasts: Contrast[], alpha: number): Estimate | null {
  if (contrasts.length === 0) return null;
  const datasets = [...groupBy(contrasts, ({ dataset }) => dataset).values()].map((alike) => [
    ...groupBy(alike, ({ seed }) => seed).values(),
  ]);
  const differences = (aucOf: (arm: Resampled) => number): number[][] =>
    datasets.map((seeds) => seeds.map((alike) => mean(alike.map(({ first, second }) => aucOf(first) - aucOf(second)))));
  const pooled = (strata: number[][]): number => mean(strata.map(mean));

  const observed = differences((arm) => arm.value);
  const centre = pooled(observed);
  const strata = observed.every((seeds) => seeds.length > 1) ? observed : [observed.map(mean)];
  if (strata[0].length < 2) return { mean: centre, interval: null };
  const resampled = range(replicates).map((i) => pooled(differences((arm) => arm.replicates[i])));
  const ofTests = { variance: sampleVariance(resampled), freedom: replicates - 1 };
  const [low, high] = intervalAround(centre, [varianceOfMean(strata), ofTests], alpha);
  return { mean: centre, interval: [Math.max(-1, low), Math.min(1, high)] };
}
