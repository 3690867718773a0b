/** Ranks samples by how little their label agrees with the rest of the dataset. */

import { range } from "../base/collections.ts";
import type { Entry, Subset } from "../datasets/corpus.ts";
import type { Label } from "../datasets/sample.ts";
import { cutLength } from "../detectors/passages.ts";
import { countTerms, inverseDocumentFrequencies, type SparseMatrix, tfIdf } from "../stats/sparse.ts";
import { drawFolds, type Folds, fitFolds, rowsToFit, skillOf } from "./folds.ts";

export interface RankedLabel {
  row: number;
  id: string;
  label: Label;
  /** The probability of this label, from a model that saw neither the sample nor its relatives. */
  confidence: number;
}

export interface LabelRanking {
  /** Of the model, out of fold. */
  auc: number | null;
  /** Whether the model is good enough for its doubts to be worth a look. */
  informative: boolean;
  /** Every sample, the most doubtful first. */
  ranking: RankedLabel[];
}

const mostRowsPerClass = 3000;
const rowsPerChunk = 2000;
const hashBits = 16;
const cost = 3;
const informativeAuc = 0.65;

/** Each token, and each run of two and of four tokens with the user's names blanked, hashed to a column. */
function gramsOf({ tokens, renamed }: Entry): Uint32Array {
  const length = Math.min(tokens.length, cutLength);
  const grams = new Uint32Array(3 * length);
  const mix = (a: number, b: number): number => Math.imul(Math.imul(a, 0x85ebca6b) ^ (a >>> 15) ^ b, 0x9e3779b1);
  let [word, pair, previousPair] = [0, 0, 0];
  for (let i = 0; i < length; i++) {
    const blanked = tokens[i] === renamed[i] ? tokens[i] + 2 : 1;
    const nextPair = mix(word, blanked);
    grams[3 * i] = mix(-1, tokens[i]) >>> (32 - hashBits);
    grams[3 * i + 1] = nextPair >>> (32 - hashBits);
    grams[3 * i + 2] = mix(previousPair, nextPair) >>> (32 - hashBits);
    previousPair = pair;
    pair = nextPair;
    word = blanked;
  }
  return grams;
}

export function rankLabelsIn({ entries }: Subset, folds: Folds): LabelRanking {
  const countsOf = (rows: number[]): SparseMatrix =>
    countTerms(
      rows.map((row) => gramsOf(entries[row])),
      2 ** hashBits,
    );
  const fitted = rowsToFit(folds, mostRowsPerClass);
  const counts = countsOf(fitted);
  const idf = inverseDocumentFrequencies(counts);
  const score = fitFolds(folds, tfIdf(counts, idf), fitted, { cost });
  const rows = range(entries.length);
  const scores = new Float32Array(rows.length);
  for (let start = 0; start < rows.length; start += rowsPerChunk) {
    const chunk = rows.slice(start, start + rowsPerChunk);
    scores.set(score(tfIdf(countsOf(chunk), idf), chunk), start);
  }
  const ranking = entries.map(({ sample: { id, label } }, row) => {
    return { row, id, label, confidence: label ? scores[row] : 1 - scores[row] };
  });
  const { auc, significant } = skillOf(folds, rows, scores);
  const informative = significant && auc !== null && auc >= informativeAuc;
  return { auc, informative, ranking: ranking.sort((a, b) => a.confidence - b.confidence) };
}

export function rankLabels(corpus: Subset, { seed = 1 }: { seed?: number } = {}): LabelRanking {
  return rankLabelsIn(corpus, drawFolds(corpus, seed));
}
