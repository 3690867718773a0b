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

/**
 * The variance of the mean of two or more values. Given the `typical` variance of such values in like experiments,
 * theirs is drawn towards it (Smyth 2004), which adds degrees of freedom. It is never drawn down.
 */
export function varianceOfMean(values: number[], typical?: number): Variance {
  const [own, freedom] = [sampleVariance(values), values.length - 1];
  if (typical === undefined) return { variance: own / values.length, freedom };
  // So few degrees of freedom allow the true variances to differ twentyfold.
  const borrowed = Math.min(4, 2 * freedom);
  const moderated = (freedom * own + borrowed * typical) / (freedom + borrowed);
  return { variance: Math.max(own, moderated) / values.length, freedom: freedom + borrowed };
}

/** The variance of the mean of independent estimates, with Satterthwaite's degrees of freedom. */
export function pooledVariance(parts: Variance[]): Variance {
  const total = sum(parts.map(({ variance }) => variance));
  const freedom = total ** 2 / sum(parts.map(({ variance, freedom }) => variance ** 2 / freedom));
  return { variance: total / parts.length ** 2, freedom };
}

/** The mean of the values that could be computed, with Student's 95% interval. */
export function estimateOf(values: (number | null)[]): Estimate | null {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;
  const centre = mean(known);
  return { mean: centre, interval: known.length > 1 ? intervalAround(centre, [varianceOfMean(known)], 0.05) : null };
}
