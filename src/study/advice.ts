/** The paper's suggestions, made specific by what the study measured. */

import { sum } from "simple-statistics";
import { distinct, groupBy } from "../base/collections.ts";
import { formatCount, formatFixed, formatPercent, formatSigned } from "../base/format.ts";
import { representationOf } from "../detectors/names.ts";
import { type Estimate, estimateOf } from "../stats/intervals.ts";
import type { Advice, Metric, Recommendation, Run } from "./results.ts";

/** `runs` has one per training set, detector, test set and seed. */
export function adviseOnDatasets(runs: Run[]): Advice["datasets"] {
  const byRepresentation = groupBy(runs, ({ detector }) => representationOf.get(detector) ?? detector);
  return [...byRepresentation].map(([representation, alike]) => ({
    representation,
    detectors: distinct(alike.map(({ detector }) => detector)),
    feasibility: recommend(
      alike.filter(({ test }) => test === "own"),
      "auc",
      "AUC on its own test set",
    ),
    realWorld: recommend(
      alike.filter(({ test }) => test === "outside"),
      "lengthMatchedAuc",
      "length-matched AUC on the outside set",
    ),
  }));
}

/** One value per seed: the mean over the detectors. */
function bySeed(runs: Run[], measure: (run: Run) => number | null | undefined): Map<number, number | null> {
  const seeds = [...groupBy(runs, ({ seed }) => seed)];
  return new Map(
    seeds.map(([seed, alike]) => [seed, estimateOf(alike.map((run) => measure(run) ?? null))?.mean ?? null]),
  );
}

function recommend(runs: Run[], metric: Metric, measure: string): Recommendation | null {
  const candidates = [...groupBy(runs, ({ trainedOn }) => trainedOn)].flatMap(([dataset, own]) => {
    const seeds = bySeed(own, ({ scores }) => scores[metric]);
    const score = estimateOf([...seeds.values()]);
    const bag = estimateOf([...bySeed(own, ({ baselines }) => baselines["bag-of-tokens"]?.[metric]).values()]);
    return score ? { dataset, seeds, score, bag } : [];
  });
  const [best, next] = candidates.sort((a, b) => b.score.mean - a.score.mean);
  if (!best) return null;
  const sentences = [`Its ${measure} is ${formatFixed(best.score.mean)}.`];
  if (next) {
    const leads = [...best.seeds].map(([seed, value]) => {
      const other = next.seeds.get(seed);
      return value === null || other == null ? null : value - other;
    });
    const lead = estimateOf(leads)?.interval;
    const firmness = !lead
      ? "one seed cannot confirm the lead"
      : lead[0] > 0
        ? "the lead holds across seeds"
        : "the lead is within the noise of seeds";
    sentences.push(`Next is ${next.dataset} with ${formatFixed(next.score.mean)}; ${firmness}.`);
  }
  if ((best.score.interval?.[0] ?? best.score.mean) <= 0.5) sentences.push("Even that is not clearly above chance.");
  else if (best.bag && best.bag.mean >= best.score.mean)
    sentences.push(`A bag of tokens does as well (${formatFixed(best.bag.mean)}).`);
  return { dataset: best.dataset, reason: sentences.join(" ") };
}

export function cleaningSummary(samples: number, removed: Record<string, number>, effect: Estimate | null): string {
  const count = sum(Object.values(removed));
  if (count === 0) return "Cleaning removes nothing.";
  const removal = `Cleaning removes ${formatCount(count)} of ${formatCount(samples)} samples (${formatPercent(count / samples)}).`;
  if (!effect) return removal;
  const change = `${removal} Training on the cleaned rows changes the length-matched AUC on the outside set by ${formatSigned(effect.mean)}`;
  if (!effect.interval) return `${change}, with one seed.`;
  const [low, high] = effect.interval;
  return `${change} (${formatSigned(low)} to ${formatSigned(high)})${low <= 0 && high >= 0 ? ", which is within the noise" : ""}.`;
}
