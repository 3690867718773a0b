/** Describes a sample of numbers, and how far one sample lies above another, assuming no distribution. */

import { mean, quantileSorted, sampleVariance } from "simple-statistics";

/** The normal quantile of a two-sided 95% interval. */
const z = 1.959964;

export interface Spread {
  count: number;
  mean: number;
  median: number;
  /** 95% interval of the median, from order statistics. Null under six values, which are too few for one. */
  interval: [number, number] | null;
  quartiles: [number, number];
  /** The 0th, 5th, …, 100th percentiles, for plots. */
  percentiles: number[];
}

export interface Effect {
  /** Cliff's delta: P(a > b) − P(a < b), from −1 to 1. */
  delta: number;
  /** 95% interval. Null if either sample has one value only. */
  interval: [number, number] | null;
  /** By the customary bounds on |delta|: 0.147, 0.33 and 0.474. */
  magnitude: "negligible" | "small" | "medium" | "large";
}

function ascending(values: readonly number[]): number[] {
  return Array.from(Float64Array.from(values).sort());
}

export function spreadOf(values: readonly number[]): Spread | null {
  const count = values.length;
  if (count === 0) return null;
  const sorted = ascending(values);
  const percentiles = Array.from({ length: 21 }, (_, i) => quantileSorted(sorted, i / 20));
  // The number of values under the median is Binomial(n, ½); this is its lower 2.5% point.
  const rank = Math.max(1, Math.floor((count + 1 - z * Math.sqrt(count)) / 2));
  return {
    count,
    mean: mean(sorted),
    median: percentiles[10],
    interval: count < 6 ? null : [sorted[rank - 1], sorted[count - rank]],
    quartiles: [percentiles[5], percentiles[15]],
    percentiles,
  };
}

/** For each value, the share of `others` below it less the share above it. Both lists ascend. */
function dominance(values: number[], others: number[]): number[] {
  let below = 0;
  let notAbove = 0;
  return values.map((value) => {
    while (below < others.length && others[below] < value) below++;
    while (notAbove < others.length && others[notAbove] <= value) notAbove++;
    return (below + notAbove - others.length) / others.length;
  });
}

/** Cliff's asymmetric interval, which stays within [−1, 1]. */
function deltaInterval(delta: number, variance: number, smallerCount: number): [number, number] {
  if (Math.abs(delta) === 1) {
    const bound = (smallerCount - z * z) / (smallerCount + z * z);
    return delta > 0 ? [bound, 1] : [-1, -bound];
  }
  const room = 1 - delta * delta;
  const reach = z * Math.sqrt(variance * (room * room + z * z * variance));
  const scale = room + z * z * variance;
  return [(delta * room - reach) / scale, (delta * room + reach) / scale];
}

export function cliffsDelta(a: readonly number[], b: readonly number[]): Effect | null {
  if (a.length === 0 || b.length === 0) return null;
  const [sortedA, sortedB] = [ascending(a), ascending(b)];
  const sides = [dominance(sortedA, sortedB), dominance(sortedB, sortedA)];
  const delta = mean(sides[0]);
  const size = Math.abs(delta);
  const magnitude = size < 0.147 ? "negligible" : size < 0.33 ? "small" : size < 0.474 ? "medium" : "large";
  const smallerCount = Math.min(a.length, b.length);
  if (smallerCount < 2) return { delta, interval: null, magnitude };
  const variance = sampleVariance(sides[0]) / a.length + sampleVariance(sides[1]) / b.length;
  return { delta, interval: deltaInterval(delta, variance, smallerCount), magnitude };
}
