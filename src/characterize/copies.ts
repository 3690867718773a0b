/** Which samples repeat others. The audit reports these, and cleaning removes them. */

import { groupBy, range } from "../base/collections.ts";
import { digest } from "../base/hash.ts";
import { type Subset, subset, type WordIds } from "../datasets/corpus.ts";
import { nearOriginals, type SearchOptions } from "../datasets/near-duplicates.ts";

/** exact: equal in what a detector sees. renamed: equal once names are replaced. near: by Allamanis's rule. */
export const copyKinds = ["exact", "renamed", "near"] as const;
export type CopyKind = (typeof copyKinds)[number];

export interface Copy {
  row: number;
  kind: CopyKind;
  /** A row of the same label that came earlier. An exact copy's may itself be a renamed or near copy, and so on. */
  of: number;
}

export function keyOfTokens(tokens: WordIds): string {
  return digest(new Uint8Array(tokens.buffer, tokens.byteOffset, tokens.byteLength));
}

/** The sets of two or more rows with equal keys. */
export function repeatedBy(rows: readonly number[], keyOf: (row: number) => unknown): number[][] {
  return [...groupBy(rows, keyOf).values()].filter((set) => set.length > 1);
}

export function holdsBothLabels({ entries }: Subset, rows: readonly number[]): boolean {
  return rows.some((row) => entries[row].sample.label !== entries[rows[0]].sample.label);
}

/** The sets of rows that have equal tokens and hold both labels. */
export function findConflicts(corpus: Subset, rows: readonly number[] = range(corpus.entries.length)): number[][] {
  return repeatedBy(rows, (row) => corpus.entries[row].fingerprint)
    .flatMap((set) => repeatedBy(set, (row) => keyOfTokens(corpus.entries[row].tokens)))
    .filter((set) => holdsBothLabels(corpus, set));
}

function copiesWithin(corpus: Subset, rows: number[], options: SearchOptions): Copy[] {
  const copies: Copy[] = [];
  const distinctRows = Array.from(groupBy(rows, (row) => corpus.entries[row].fingerprint).values(), (set) => {
    if (set.length === 1) return set[0];
    for (const [first, ...rest] of groupBy(set, (row) => keyOfTokens(corpus.entries[row].tokens)).values()) {
      if (first !== set[0]) copies.push({ row: first, kind: "renamed", of: set[0] });
      for (const row of rest) copies.push({ row, kind: "exact", of: first });
    }
    return set[0];
  });
  for (const [i, original] of nearOriginals(subset(corpus, distinctRows), options).entries()) {
    if (original !== i) copies.push({ row: distinctRows[i], kind: "near", of: distinctRows[original] });
  }
  return copies;
}

/** Each label is searched apart, so a vulnerable function and its fix are never copies of each other. */
export function findCopies(
  corpus: Subset,
  rows: readonly number[] = range(corpus.entries.length),
  options: SearchOptions = {},
): Copy[] {
  return [...groupBy(rows, (row) => corpus.entries[row].sample.label).values()]
    .flatMap((members) => copiesWithin(corpus, members, options))
    .sort((a, b) => a.row - b.row);
}
