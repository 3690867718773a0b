/** The rows that one model is trained, stopped and tested on. */

import { tally } from "../base/collections.ts";
import { createRandom, draw } from "../base/random.ts";
import { rowsByLabel } from "../stats/distances.ts";
import { labelsOf, type Subset, subset } from "./corpus.ts";
import { originGroups } from "./groups.ts";
import { type SplitName, splitNames } from "./sample.ts";
import type { Split } from "./splits.ts";

export type Parts = Record<SplitName, number[]>;

export function fittingData(corpus: Subset, parts: Parts): { train: Subset; validation: Subset } {
  return { train: subset(corpus, parts.train), validation: subset(corpus, parts.validation) };
}

/** Cuts each class of every training and validation part to its smallest size in any of the datasets. */
export function matchParts(datasets: { corpus: Subset; parts: Parts }[], seed: number): Parts[] {
  const [train, validation] = (["train", "validation"] as const).map((name) => {
    const classes = datasets.map(({ corpus, parts }) => rowsByLabel(labelsOf(corpus), parts[name]));
    const sizes = [0, 1].map((label) => Math.min(...classes.map((rows) => rows[label].length)));
    return classes.map((byLabel) =>
      byLabel
        .flatMap((rows, label) => draw(createRandom(seed, "match", name, label), rows, sizes[label]))
        .sort((a, b) => a - b),
    );
  });
  return datasets.map(({ parts }, i) => ({ train: train[i], validation: validation[i], test: parts.test }));
}

/** One JSON line for each sample: its part, or why it is in none. */
export function splitLines({ entries }: Subset, split: Split): string {
  const places = new Map<number, object>(split.removed.map(({ row, reason }) => [row, { removed: reason }]));
  for (const name of splitNames) for (const row of split[name]) places.set(row, { split: name });
  return entries.map(({ sample }, row) => `${JSON.stringify({ id: sample.id, ...places.get(row) })}\n`).join("");
}

export type SplitSizes = Record<SplitName, number> & { removed: Record<string, number> };

export function splitSizes({ train, validation, test, removed }: Split): SplitSizes {
  const reasons = Object.fromEntries(tally(removed.map(({ reason }) => reason)));
  return { train: train.length, validation: validation.length, test: test.length, removed: reasons };
}

/** Where several paths are joined and only some bring a split, to use it would lose the others. */
export function shipsSplit({ entries }: Pick<Subset, "entries">): boolean {
  const parts = new Set(entries.map(({ sample }) => sample.split));
  return parts.has("train") && parts.has("test") && !parts.has(undefined);
}

/**
 * Without the groups whose flaws all lie on unknown lines. Only their safe slices have labels, so a slice model would
 * learn that their kind of code is safe.
 */
export function withLocatedFlaws({ words, entries }: Subset): Subset {
  const groups = originGroups(entries.map(({ sample }) => sample));
  const flawed = new Set(groups.filter((_, row) => entries[row].sample.label === 1));
  const located = new Set(groups.filter((_, row) => entries[row].sample.flawLines?.length));
  return { words, entries: entries.filter((_, row) => located.has(groups[row]) || !flawed.has(groups[row])) };
}
