/** Duplicates: samples with equal tokens after masking and renaming. */

import { groupBy } from "../base/collections.ts";
import type { Subset } from "./corpus.ts";

export interface Duplicate {
  row: number;
  /** "conflict" when every copy that stays has the other label. */
  reason: "duplicate" | "conflict";
  /** The copy that stays. */
  of: number;
}

/**
 * Gives each set of duplicates to the group of lowest rank, keeps the first row of each label there, and returns the
 * rest. One ranking serves all sets, so a function and its fix that occur in several groups stay in the same one.
 * `rankOf` gives the rank of a row's group, and differs between groups.
 */
export function surplusRows(
  { entries }: Subset,
  rows: readonly number[],
  rankOf: (row: number) => number,
): Duplicate[] {
  const surplus: Duplicate[] = [];
  for (const copies of groupBy(rows, (row) => entries[row].fingerprint).values()) {
    const owner = copies.reduce((best, row) => (rankOf(row) < rankOf(best) ? row : best));
    const kept = [0, 1].map((label) =>
      copies.find((row) => rankOf(row) === rankOf(owner) && entries[row].sample.label === label),
    );
    for (const row of copies) {
      const of = kept[entries[row].sample.label];
      if (of !== row) surplus.push({ row, reason: of === undefined ? "conflict" : "duplicate", of: of ?? owner });
    }
  }
  return surplus;
}

/** The rows of `outside` that duplicate no sample of any training corpus, whatever its label. */
export function unseenRows(outside: Subset, training: readonly Subset[]): number[] {
  const seen = new Set<string>();
  for (const { entries } of training) for (const entry of entries) seen.add(entry.fingerprint);
  return outside.entries.flatMap((entry, row) => (seen.has(entry.fingerprint) ? [] : [row]));
}
