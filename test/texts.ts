import { distinct } from "../src/base/collections.ts";
import type { Entry, Subset } from "../src/datasets/corpus.ts";

/** A subset with only labels and tokens, from texts whose tokens are set apart by spaces. */
export function subsetOfTexts(texts: string[], labels: number[] = []): Subset {
  const split = texts.map((text) => text.split(" ").filter(Boolean));
  const words = distinct(split.flat());
  const entries = split.map((text, i) => {
    const tokens = Uint32Array.from(text, (word) => words.indexOf(word));
    return { sample: { label: labels[i] ?? 0 }, tokens, renamed: tokens } as Entry;
  });
  return { words, entries };
}
