/** Intervals for means over seeds. */

import jStat from "jstat";
import { mean, sampleVariance, sum } from "simple-statistics";

export type Interval = [low: number, high: number];

export interface Estimate {
  mean: number;
  /** Null when there is one value only. */
  interval: Interval | null;
}

/** One source of an estimate's variance, with the degrees of freedom that it was measured on. */
export interface Variance {
  variance: number;
  freedom: number;
}

/**
 * centre ± √(Σ tᵢ² · varianceᵢ), each tᵢ at its own degrees of freedom (Banerjee 1961). Welch's single t covers too
 * little when a variance rests on three seeds and the level is corrected for many claims.
 */
export function intervalAround(centre: number, sources: Variance[], alpha: number): Interval {
  const squares = sources.map(
    ({ variance, freedom }) => variance && variance * jStat.studentt.inv(1 - alpha / 2, freedom) ** 2,
  );
  const reach = Math.sqrt(sum(squares));
  return [centre - reach, centre + reach];
}

/** The variance of the mean of the strata's means, with Satterthwaite's degrees of freedom. Each has two values or more. */
export function varianceOfMean(strata: number[][]): Variance {
  const parts = strata.map((values) => sampleVariance(values) / values.length / strata.length ** 2);
  const variance = sum(parts);
  return { variance, freedom: variance ** 2 / sum(parts.map((part, i) => part ** 2 / (strata[i].length - 1))) };
}

/** The mean of the values that could be computed, with Student's 95% interval. */
export function estimateOf(values: (number | null)[]): Estimate | null {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;
  const centre = mean(known);
  return { mean: centre, interval: known.length > 1 ? intervalAround(centre, [varianceOfMean([known])], 0.05) : null };
}
