/** What a saved model remembers of its training data, so that it can be judged fairly without that data. */

import { z } from "zod";
import { distinct } from "../base/collections.ts";
import type { Entry } from "../datasets/corpus.ts";
import { baselinesSchema } from "./baselines.ts";

export const referenceSchema = z.object({
  /** Hash of the dataset's files. */
  source: z.string(),
  /** The ids of that dataset's test samples. */
  testIds: z.array(z.string()),
  /** The marks of the training and validation samples, with spaces between. */
  seen: z.string(),
  baselines: baselinesSchema,
});

export type Reference = z.infer<typeof referenceSchema>;

/** 64 bits, which duplicates share. */
function markOf({ fingerprint }: Entry): string {
  return fingerprint.slice(0, 16);
}

export function marksOf(entries: readonly Entry[]): string {
  return distinct(entries.map(markOf)).sort().join(" ");
}

/** The positions of the entries that duplicate no training or validation sample. */
export function unseenBy({ seen }: Reference, entries: readonly Entry[]): number[] {
  const marks = new Set(seen.split(" "));
  return entries.flatMap((entry, i) => (marks.has(markOf(entry)) ? [] : i));
}
