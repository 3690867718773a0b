/** Rows that are mostly zero, such as the token counts of samples. */

import type { Numbers } from "./ranking.ts";

/** Row i holds values[k] in column indices[k], for k in [offsets[i], offsets[i + 1]). */
export interface SparseMatrix {
  rows: number;
  columns: number;
  offsets: Uint32Array;
  indices: Uint32Array;
  values: Float32Array;
}

/** Counts the terms of each document. A term is a column, or with `columnOf` an index into it; negative is skipped. */
export function countTerms(documents: readonly Numbers[], columns: number, columnOf?: Numbers): SparseMatrix {
  const capacity = documents.reduce((sum, terms) => sum + Math.min(terms.length, columns), 0);
  const offsets = new Uint32Array(documents.length + 1);
  const indices = new Uint32Array(capacity);
  const values = new Float32Array(capacity);
  const lastSlot = new Int32Array(columns).fill(-1);
  let size = 0;
  for (const [row, terms] of documents.entries()) {
    for (let i = 0; i < terms.length; i++) {
      const column = columnOf ? columnOf[terms[i]] : terms[i];
      if (column < 0) continue;
      if (lastSlot[column] < offsets[row]) {
        lastSlot[column] = size;
        indices[size++] = column;
      }
      values[lastSlot[column]]++;
    }
    offsets[row + 1] = size;
  }
  return { rows: documents.length, columns, offsets, indices: indices.slice(0, size), values: values.slice(0, size) };
}

/** 1 + ln((1 + rows) / (1 + the rows that hold the term)) */
export function inverseDocumentFrequencies(counts: SparseMatrix): Float64Array {
  const holders = new Float64Array(counts.columns);
  for (let k = 0; k < counts.indices.length; k++) holders[counts.indices[k]]++;
  return holders.map((rows) => 1 + Math.log((1 + counts.rows) / (1 + rows)));
}

/** (1 + ln count) · idf, each row scaled to unit length. */
export function tfIdf(counts: SparseMatrix, idf: Numbers = inverseDocumentFrequencies(counts)): SparseMatrix {
  const { offsets, indices } = counts;
  const values = new Float32Array(indices.length);
  for (let row = 0; row < counts.rows; row++) {
    let squares = 0;
    for (let k = offsets[row]; k < offsets[row + 1]; k++) {
      values[k] = (1 + Math.log(counts.values[k])) * idf[indices[k]];
      squares += values[k] ** 2;
    }
    const length = Math.sqrt(squares) || 1;
    for (let k = offsets[row]; k < offsets[row + 1]; k++) values[k] /= length;
  }
  return { ...counts, values };
}

/** The entries that `keep` accepts. */
export function selectEntries(matrix: SparseMatrix, keep: (value: number, row: number) => boolean): SparseMatrix {
  const offsets = new Uint32Array(matrix.rows + 1);
  const [indices, values] = [matrix.indices.slice(), matrix.values.slice()];
  let size = 0;
  for (let row = 0; row < matrix.rows; row++) {
    for (let k = matrix.offsets[row]; k < matrix.offsets[row + 1]; k++) {
      if (!keep(values[k], row)) continue;
      indices[size] = indices[k];
      values[size++] = values[k];
    }
    offsets[row + 1] = size;
  }
  return { ...matrix, offsets, indices: indices.slice(0, size), values: values.slice(0, size) };
}

export function rowSums({ rows, offsets, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(rows);
  for (let row = 0; row < rows; row++) for (let k = offsets[row]; k < offsets[row + 1]; k++) sums[row] += values[k];
  return sums;
}
