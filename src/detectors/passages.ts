/** Passages: the runs of tokens that a token detector reads, from whole entries and from their slices. */

import { type Random, shuffled } from "../base/random.ts";
import { renameTokens } from "../code/normalise.ts";
import type { Entry, PackedSlice, PackedSlices, WordIds } from "../datasets/corpus.ts";
import type { Label } from "../datasets/sample.ts";
import { sliceTokens } from "../datasets/slices.ts";
import type { View } from "../representations/vocabulary.ts";

/** The most tokens that a detector reads of a function or slice. */
export const cutLength = 500;

/** The first `cutLength` tokens, or those centred on the anchor. A view, not a copy. */
function cut(tokens: WordIds, anchor = 0): WordIds {
  const start = Math.max(0, Math.min(anchor - cutLength / 2, tokens.length - cutLength));
  return tokens.subarray(start, start + cutLength);
}

/** What a token detector reads of an entry: names kept (`tokens`) or `renamed`. */
export function tokensSeen(entry: Entry, view: View): WordIds {
  return cut(entry[view], entry.anchorToken);
}

export interface PassageReader {
  /** The corpus's words, then those that renaming has added so far. */
  words: readonly string[];
  whole: (entry: Entry) => WordIds;
  slice: (slices: PackedSlices, slice: PackedSlice) => WordIds;
}

export function passageReader(corpusWords: readonly string[], view: View): PassageReader {
  const words = [...corpusWords];
  const added = new Map<string, number>();
  const idOf = (word: string): number => {
    if (!added.has(word)) added.set(word, words.push(word) - 1);
    return added.get(word) ?? 0;
  };
  const rename = (tokens: WordIds): WordIds => {
    const names: string[] = [];
    for (let i = 0; i < tokens.length; i++) names.push(words[tokens[i]]);
    const renamed = renameTokens(names);
    for (let i = 0; i < tokens.length; i++) if (renamed[i] !== names[i]) tokens[i] = idOf(renamed[i]);
    return tokens;
  };
  return {
    words,
    whole: (entry) => tokensSeen(entry, view),
    slice(slices, slice) {
      const tokens = sliceTokens(slices, slice);
      return cut(view === "renamed" ? rename(tokens) : tokens, slice.anchorToken);
    },
  };
}

export interface LabelledPassage {
  tokens: WordIds;
  label: Label;
}

/**
 * At most `limit` of an entry's labelled slices, drawn from both labels in turn so that a rare vulnerable slice is not
 * lost. An entry without slices stands for itself.
 */
export function drawSlices(reader: PassageReader, entry: Entry, limit: number, random: Random): LabelledPassage[] {
  const { slices } = entry;
  if (!slices?.slices.length) return [{ tokens: reader.whole(entry), label: entry.sample.label }];
  const mixed = shuffled(random, slices.slices);
  return ([1, 0] as const)
    .flatMap((label) => mixed.filter((slice) => slice.label === label).map((slice, turn) => ({ slice, label, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, limit)
    .map(({ slice, label }) => ({ tokens: reader.slice(slices, slice), label }));
}
