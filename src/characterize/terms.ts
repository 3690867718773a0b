/** One aspect of each sample, such as its names or its layout, as a set of terms. */

import { createWordTable } from "../datasets/packing/words.ts";

export interface Terms {
  words: string[];
  /** For each sample, distinct indices into `words`. */
  documents: Uint32Array[];
}

export interface TermCollector {
  terms: Terms;
  /** Adds the next sample. */
  add: (texts: Iterable<string>) => void;
}

/** `split` gives the terms of a text. It is called once for each distinct text. */
export function collectTerms(split: (text: string) => string[] = (text) => [text]): TermCollector {
  const { words, idOf } = createWordTable();
  const terms: Terms = { words, documents: [] };
  const known = new Map<string, number[]>();
  const lastRow: number[] = [];
  const add = (texts: Iterable<string>): void => {
    const row = terms.documents.length;
    const document: number[] = [];
    for (const text of texts) {
      let parts = known.get(text);
      if (!parts) {
        parts = split(text).map(idOf);
        known.set(text, parts);
        while (lastRow.length < words.length) lastRow.push(-1);
      }
      for (const id of parts) {
        if (lastRow[id] !== row) document.push(id);
        lastRow[id] = row;
      }
    }
    terms.documents.push(new Uint32Array(document));
  };
  return { terms, add };
}

export function termsOf<T>(items: readonly T[], describe: (item: T) => string[]): Terms {
  const { terms, add } = collectTerms();
  for (const item of items) add(describe(item));
  return terms;
}
