/** Out-of-fold prediction: each sample is scored by a model that saw neither it nor its relatives. */

import { groupBy, range } from "../base/collections.ts";
import { createRandom, draw, shuffled } from "../base/random.ts";
import { labelsOf, type Subset } from "../datasets/corpus.ts";
import { originGroups } from "../datasets/groups.ts";
import { fitLogistic, type LogisticOptions, predictLogistic } from "../stats/logistic.ts";
import { rocAuc } from "../stats/scores.ts";
import type { SparseMatrix } from "../stats/sparse.ts";

const foldCount = 5;
/** With fewer units than this, a coarse grouping leaves nothing to learn from, and a finer one takes its place. */
const fewestUnits = 20;
/** Standard errors above chance. High, because scores that share training data vary more than independent ones. */
const significantZ = 4.5;

export interface Folds {
  labels: Uint8Array;
  /** For each row, its independent unit: the origin group of the first of its duplicates. */
  units: number[];
  folds: number[];
  /** The rows that models may learn from: those whose own origin group is in their fold. */
  usable: number[];
  seed: number;
}

export function drawFolds(corpus: Subset, seed: number): Folds {
  const { entries } = corpus;
  const rows = range(entries.length);
  const plentiful = (keys: number[]): boolean => new Set(keys).size >= fewestUnits;
  const origins = Array.from(originGroups(entries.map(({ sample }) => sample)));
  const groups = plentiful(origins) ? origins : rows;
  const owners = new Map<string, number>();
  const random = createRandom(seed, "folds");
  const order = shuffled(
    random,
    groupBy(rows, (row) => groups[row]),
  );
  for (const [group, members] of order) {
    for (const row of members) if (!owners.has(entries[row].fingerprint)) owners.set(entries[row].fingerprint, group);
  }
  const owned = entries.map(({ fingerprint }) => owners.get(fingerprint) as number);
  const units = plentiful(owned) ? owned : groups;
  const foldOf = new Map(order.map(([group], i) => [group, i % foldCount]));
  const folds = units.map((unit) => foldOf.get(unit) as number);
  const usable = rows.filter((row) => foldOf.get(groups[row]) === folds[row]);
  return { labels: labelsOf(corpus), units, folds, usable, seed };
}

/** Up to `most` usable rows of each class. */
export function rowsToFit({ labels, usable, seed }: Folds, most: number): number[] {
  const random = createRandom(seed, "rows to fit");
  return [...groupBy(usable, (row) => labels[row]).values()].flatMap((rows) => draw(random, rows, most));
}

/** Scores some rows of the corpus, whose features are the rows of the matrix, in the same order. */
export type FoldScorer = (features: SparseMatrix, rows: readonly number[]) => Float32Array;

/** Row i of `features` describes rows[i]. */
export function fitFolds(
  { labels, folds, seed }: Folds,
  features: SparseMatrix,
  rows: readonly number[],
  options: LogisticOptions = {},
): FoldScorer {
  const answers = rows.map((row) => labels[row]);
  const models = range(foldCount).map((fold) => {
    const others = range(rows.length).filter((i) => folds[rows[i]] !== fold);
    return fitLogistic(features, answers, { ...options, rows: others, seed });
  });
  return (matrix, scored) => Float32Array.from(scored, (row, i) => predictLogistic(models[folds[row]], matrix, [i])[0]);
}

export interface Skill {
  /** The mean of the folds' AUCs. Null if no fold holds both classes. */
  auc: number | null;
  significant: boolean;
}

/** Under no association an AUC has variance (1/m + 1/n) / 12, where m and n count units, not rows. */
export function skillOf({ labels, units, folds }: Folds, rows: readonly number[], scores: Float32Array): Skill {
  let weighted = 0;
  let precision = 0;
  for (const members of groupBy(range(rows.length), (i) => folds[rows[i]]).values()) {
    const auc = rocAuc(
      members.map((i) => labels[rows[i]]),
      members.map((i) => scores[i]),
    );
    if (auc === null) continue;
    const seen = [new Set<number>(), new Set<number>()];
    for (const i of members) seen[labels[rows[i]]].add(units[rows[i]]);
    const weight = 12 / (1 / seen[0].size + 1 / seen[1].size);
    weighted += weight * auc;
    precision += weight;
  }
  if (precision === 0) return { auc: null, significant: false };
  const auc = weighted / precision;
  return { auc, significant: (auc - 0.5) * Math.sqrt(precision) > significantZ };
}
