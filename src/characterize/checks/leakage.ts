/** Validation and test samples that have a relative in an earlier part of the dataset's own split. */

import { range, tally } from "../../base/collections.ts";
import { formatCount, formatPercent } from "../../base/format.ts";
import { type Entry, type Subset, subset } from "../../datasets/corpus.ts";
import { createNearIndex } from "../../datasets/near-duplicates.ts";
import { splitNames } from "../../datasets/sample.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, listCounts } from "../finding.ts";

interface Leak {
  row: number;
  of: number;
  by: string;
}

const keys: Record<string, (entry: Entry) => string | undefined> = {
  duplicate: ({ fingerprint }) => fingerprint,
  pair: ({ sample }) => sample.pair,
  commit: ({ sample }) => sample.commit,
  CVE: ({ sample }) => sample.cve,
  group: ({ sample }) => sample.group,
};

function leaksByKey({ entries }: Subset, parts: number[][], by: string): Leak[] {
  const first = new Map<string, number>();
  return parts.flat().flatMap((row) => {
    const key = keys[by](entries[row])?.trim();
    if (!key) return [];
    const of = first.get(key) ?? row;
    first.set(key, of);
    return entries[of].sample.split === entries[row].sample.split ? [] : [{ row, of, by }];
  });
}

function leaksByLikeness(corpus: Subset, parts: number[][]): Leak[] {
  const rows = parts.flat();
  const index = createNearIndex([subset(corpus, rows)]);
  let start = 0;
  return parts.flatMap((part) => {
    const leaks = part.flatMap((row, i) =>
      index.matches(start + i, 1).map((match) => ({ row, of: rows[match], by: "near duplicate" })),
    );
    for (const _ of part) index.add(start++);
    return leaks;
  });
}

export function checkLeakage({ corpus }: Evidence): Finding[] {
  const { entries } = corpus;
  const parts = splitNames
    .map((name) => range(entries.length).filter((row) => entries[row].sample.split === name))
    .filter((part) => part.length > 0);
  if (parts.length < 2) return [];
  const exact = Object.keys(keys).flatMap((by) => leaksByKey(corpus, parts, by));
  const copied = new Set(exact.filter(({ by }) => by === "duplicate").map(({ row }) => row));
  const near = [0, 1]
    .map((label) => parts.map((part) => part.filter((row) => entries[row].sample.label === label)))
    .flatMap((ofLabel) => leaksByLikeness(corpus, ofLabel));
  const leaks = exact.concat(near.filter(({ row }) => !copied.has(row)));
  if (leaks.length === 0) return [];

  const count = new Set(leaks.map(({ row }) => row)).size;
  const heldOut = parts.slice(1).flat().length;
  const kinds = [...tally(leaks.map(({ by }) => by))];
  return [
    {
      check: "split-leakage",
      severity: "warning",
      summary: `Leakage across the dataset's own split reaches ${formatCount(count)} of ${formatCount(heldOut)} held-out samples (${formatPercent(count / heldOut)}): ${listCounts(kinds.map(([by, n]) => [`by ${by}`, n]))}.`,
      explanation:
        "These samples have a copy or a relative in an earlier part, so scores on this split partly measure memory. `vulnassay clean` draws a split that keeps relatives together.",
      count,
      measures: {
        share: count / heldOut,
        ...Object.fromEntries(kinds.map(([by, n]) => [by.toLowerCase().replace(" d", "D"), n])),
      },
      examples: examplesOf(leaks, ({ row, of, by }) => {
        const [{ sample }, { sample: other }] = [entries[row], entries[of]];
        return exampleOf(sample, `In ${sample.split}, but tied by ${by} to ${other.id} in ${other.split}.`);
      }),
    },
  ];
}
