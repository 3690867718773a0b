/** Judges predictions against the labels, whoever made them. */

import { groupBy, range, tally } from "../base/collections.ts";
import type { Entry, Subset } from "../datasets/corpus.ts";
import type { Sample } from "../datasets/sample.ts";
import { lengthMatchedAuc, type Scores, scoresOf, vdScore } from "../stats/scores.ts";
import { type Baselines, scoreBaselines } from "./baselines.ts";

/** One per entry. */
export interface Predictions {
  /** 1 where the detector says "vulnerable". */
  calls: number[];
  /** Higher is more suspect. Null if the detector gives only its calls. */
  scores: number[] | null;
}

export interface FullScores extends Scores {
  /** AUC over vulnerable and safe samples of nearly equal length. */
  lengthMatchedAuc: number | null;
}

export function predictionsAt(scores: ArrayLike<number>, threshold: number): Predictions {
  return { calls: Array.from(scores, (score) => Number(score >= threshold)), scores: Array.from(scores) };
}

export function selectPredictions({ calls, scores }: Predictions, positions: readonly number[]): Predictions {
  return { calls: positions.map((i) => calls[i]), scores: scores && positions.map((i) => scores[i]) };
}

export function labelsAndLengths(entries: readonly Entry[]): { labels: number[]; lengths: number[] } {
  return { labels: entries.map(({ sample }) => sample.label), lengths: entries.map(({ tokens }) => tokens.length) };
}

export function judge(entries: readonly Entry[], { calls, scores }: Predictions): FullScores {
  const { labels, lengths } = labelsAndLengths(entries);
  return {
    ...scoresOf(labels, calls, 0.5, scores),
    lengthMatchedAuc: scores && lengthMatchedAuc(labels, scores, lengths),
  };
}

export function judgeBaselines(fitted: Baselines, test: Subset): Record<string, FullScores> {
  const predicted = Object.entries(scoreBaselines(fitted, test));
  return Object.fromEntries(
    predicted.map(([name, { scores, threshold }]) => [name, judge(test.entries, predictionsAt(scores, threshold))]),
  );
}

/** PrimeVul's outcomes for a vulnerable function and its fix, as shares of the pairs. */
export interface PairOutcomes {
  pairs: number;
  /** P-C: both are right. */
  correct: number;
  /** P-V: both are called vulnerable. */
  bothVulnerable: number;
  /** P-B: both are called safe. */
  bothSafe: number;
  /** P-R: both are wrong. */
  reversed: number;
}

export interface Breakdown {
  /** PrimeVul's VD-S: the share of vulnerable samples missed at a false positive rate of 0.5%. */
  vdScore: number | null;
  /** Null if no pair has both its samples here. */
  pairs: PairOutcomes | null;
  /** The largest first. A sample counts under each of its CWEs. */
  byCwe: ({ cwe: string } & FullScores)[];
  byProject: ({ project: string } & FullScores)[];
}

export function breakDown(entries: readonly Entry[], predictions: Predictions): Breakdown {
  const judgeBy = (keysOf: (sample: Sample) => string[]): [string, FullScores][] => {
    const memberships = entries.flatMap(({ sample }, row) => keysOf(sample).map((key) => ({ key, row })));
    return [...groupBy(memberships, ({ key }) => key)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([key, members]) => {
        const rows = members.map(({ row }) => row);
        return [
          key,
          judge(
            rows.map((row) => entries[row]),
            selectPredictions(predictions, rows),
          ),
        ];
      });
  };
  return {
    vdScore: predictions.scores && vdScore(labelsAndLengths(entries).labels, predictions.scores),
    pairs: pairOutcomes(
      entries.map(({ sample }) => sample),
      predictions.calls,
    ),
    byCwe: judgeBy(({ cwe = [] }) => cwe).map(([cwe, scores]) => ({ cwe, ...scores })),
    byProject: judgeBy(({ project }) => (project ? [project] : [])).map(([project, scores]) => ({
      project,
      ...scores,
    })),
  };
}

function pairOutcomes(samples: Sample[], calls: number[]): PairOutcomes | null {
  const paired = range(samples.length).filter((row) => samples[row].pair);
  const outcomes = [...groupBy(paired, (row) => samples[row].pair).values()].flatMap((rows) => {
    const [fixed, vulnerable] = [0, 1].map((label) => rows.find((row) => samples[row].label === label));
    return fixed === undefined || vulnerable === undefined ? [] : `${calls[vulnerable]}${calls[fixed]}`;
  });
  if (outcomes.length === 0) return null;
  const counts = tally(outcomes);
  const share = (outcome: string): number => (counts.get(outcome) ?? 0) / outcomes.length;
  return {
    pairs: outcomes.length,
    correct: share("10"),
    bothVulnerable: share("11"),
    bothSafe: share("00"),
    reversed: share("01"),
  };
}
