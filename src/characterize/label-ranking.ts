/** Ranks samples by how little their label agrees with the rest of the dataset. */

import { range } from "../base/collections.ts";
import type { Entry, Subset } from "../datasets/corpus.ts";
import type { Label } from "../datasets/sample.ts";
import { countTerms, inverseDocumentFrequencies, type SparseMatrix, tfIdf } from "../stats/sparse.ts";
import { drawFolds, type Folds, fitFolds, rowsToFit, type Skill, skillOf } from "./folds.ts";

export interface RankedLabel {
  row: number;
  id: string;
  label: Label;
  /** The probability of this label, from a model that saw neither the sample nor its relatives. */
  confidence: number;
}

export interface LabelRanking extends Skill {
  /** Every sample, the most doubtful first. It means little unless the model is `significant`. */
  ranking: RankedLabel[];
}

const mostRowsPerClass = 5000;
const rowsPerChunk = 10_000;
const hashBits = 18;
const cost = 3;
const gramSizes = [2, 4];

/** Each token, and each run of tokens with the user's names blanked, hashed to a column. */
function gramsOf({ tokens, renamed }: Entry): Uint32Array {
  const grams = new Uint32Array((1 + gramSizes.length) * tokens.length);
  let size = 0;
  for (let i = 0; i < tokens.length; i++) {
    grams[size++] = Math.imul(tokens[i], 0x9e3779b1) >>> (32 - hashBits);
    let hash = 1;
    for (let n = 1, k = 0; k < gramSizes.length && n <= i + 1; n++) {
      const at = i + 1 - n;
      hash = Math.imul(hash ^ (tokens[at] === renamed[at] ? tokens[at] + 1 : 0), 0x85ebca6b);
      hash ^= hash >>> 15;
      if (n !== gramSizes[k]) continue;
      grams[size++] = hash >>> (32 - hashBits);
      k++;
    }
  }
  return grams.subarray(0, size);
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
  return { ...skillOf(folds, rows, scores), ranking: ranking.sort((a, b) => a.confidence - b.confidence) };
}

export function rankLabels(corpus: Subset, { seed = 1 }: { seed?: number } = {}): LabelRanking {
  return rankLabelsIn(corpus, drawFolds(corpus, seed));
}
