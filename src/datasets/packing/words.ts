/** Words as numbers. */

import type { Mask } from "../../code/normalise.ts";
import type { WordIds, WordRuns } from "../corpus.ts";

/** Numbers words by first appearance. */
export interface WordTable {
  words: string[];
  idOf: (word: string) => number;
}

export function createWordTable(): WordTable {
  const words: string[] = [];
  const ids = new Map<string, number>();
  const idOf = (word: string): number => {
    let id = ids.get(word);
    if (id === undefined) {
      id = words.push(word) - 1;
      ids.set(word, id);
    }
    return id;
  };
  return { words, idOf };
}

export function packWords(words: readonly string[], table: WordTable): WordIds {
  const ids = new Uint32Array(words.length);
  for (let i = 0; i < words.length; i++) ids[i] = table.idOf(words[i]);
  return ids;
}

export function packRuns(runs: readonly string[][], table: WordTable): WordRuns {
  const offsets = new Uint32Array(runs.length + 1);
  for (const [i, run] of runs.entries()) offsets[i + 1] = offsets[i] + run.length;
  const words = new Uint32Array(offsets[runs.length]);
  let at = 0;
  for (const run of runs) for (const word of run) words[at++] = table.idOf(word);
  return { words, offsets };
}

/** What the analyses of one sample share: the corpus's words, and the sample's own mask. */
export interface Packer {
  table: WordTable;
  mask: Mask;
}
