/** Runs that differ only in their seed, as one row of a table. */

import { mean } from "simple-statistics";
import { groupBy, range } from "../base/collections.ts";
import { flagModel } from "../detectors/baselines.ts";
import type { FullScores } from "../detectors/evaluation.ts";
import { estimateOf } from "../stats/intervals.ts";
import type { RocPoint } from "../stats/scores.ts";
import { type Cell, type Estimates, metrics, type Run, type Summary } from "./results.ts";

export interface CurvedRun {
  run: Run;
  roc: RocPoint[];
}

/** Denser near zero, where a curve is steep. */
const falsePositiveRates = range(41).map((i) => i ** 2 / 40 ** 2);

export function summarise(runs: CurvedRun[]): Summary[] {
  return [...groupBy(runs, ({ run }) => JSON.stringify(cellOf(run))).values()].map((alike) => {
    const seeds = alike.map(({ run }) => run);
    const [first] = seeds;
    const names = Object.keys(first.baselines).filter((name) => seeds.every(({ baselines }) => name in baselines));
    const ofBaselines = <T>(reduce: (scores: FullScores[]) => T): Record<string, T> =>
      Object.fromEntries(names.map((name) => [name, reduce(seeds.map(({ baselines }) => baselines[name]))]));
    const scores = seeds.map((run) => run.scores);
    const collapsed = seeds.flatMap(({ flags }) => flags).find(({ kind }) => kind === "one-class");
    const unbeaten = flagModel(withMeanAuc(scores), ofBaselines(withMeanAuc)).filter(
      ({ kind }) => kind !== "one-class",
    );
    return {
      ...cellOf(first),
      seeds: seeds.length,
      samples: mean(scores.map(({ samples }) => samples)),
      trainingSamples: estimateOf(seeds.map((run) => run.trainingSamples))?.mean ?? null,
      scores: estimatesOf(scores),
      baselines: ofBaselines(estimatesOf),
      flags: collapsed ? [collapsed, ...unbeaten] : unbeaten,
      roc: meanCurve(alike.map(({ roc }) => roc).filter((roc) => roc.length > 0)),
    };
  });
}

function cellOf({ variant, trainedOn, testedOn, test, detector, trainedAt, scoredAt }: Cell): Cell {
  return { variant, trainedOn, testedOn, test, detector, trainedAt, scoredAt };
}

function withMeanAuc(scores: FullScores[]): FullScores {
  return { ...scores[0], auc: estimateOf(scores.map(({ auc }) => auc))?.mean ?? null };
}

function estimatesOf(scores: FullScores[]): Estimates {
  const estimates = metrics.map((metric) => {
    const estimate = estimateOf(scores.map((seed) => seed[metric]));
    const interval = estimate?.interval?.map((end) => Math.min(1, Math.max(metric === "mcc" ? -1 : 0, end))) ?? null;
    return [metric, estimate && { ...estimate, interval }];
  });
  return Object.fromEntries(estimates);
}

function meanCurve(curves: RocPoint[][]): RocPoint[] {
  if (curves.length === 0) return [];
  const heightAt = (rate: number): number => Number(mean(curves.map((curve) => interpolate(curve, rate))).toFixed(4));
  return [[0, 0], ...falsePositiveRates.map((rate): RocPoint => [rate, heightAt(rate)])];
}

function interpolate(curve: RocPoint[], rate: number): number {
  const before = curve.findLastIndex(([x]) => x <= rate);
  if (before === curve.length - 1) return 1;
  const [[x0, y0], [x1, y1]] = [curve[before], curve[before + 1]];
  return y0 + ((y1 - y0) * (rate - x0)) / (x1 - x0);
}
