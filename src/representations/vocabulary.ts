/** The words that a model knows. Each corpus numbers its words in its own way; a vocabulary is common to all. */

import type { Subset, WordIds } from "../datasets/corpus.ts";
import { countTerms, type SparseMatrix } from "../stats/sparse.ts";
import { commonStems, isStem, stemsOf } from "./stems.ts";

/** A word's id is its position. The two reserved words come first, then the rest, the most widespread first. */
export type Vocabulary = string[];

export const paddingId = 0;
export const unknownId = 1;
const reserved = ["<padding>", "<unknown>"];

/** Which of an entry's two texts is read. */
export type View = "tokens" | "renamed";

/** Sequences of any kind, with the words that they index. */
export interface Texts {
  words: readonly string[];
  sequences: readonly WordIds[];
}

export interface VocabularyOptions {
  /** Default "tokens". Does not apply to `Texts`. */
  view?: View;
  /** A word is kept if it occurs in this many sequences. Default 2, so that training meets unknown words too. */
  minSamples?: number;
  /** Default 50,000, the reserved words included. */
  maxWords?: number;
}

export function sequencesOf(source: Subset | Texts, view: View = "tokens"): readonly WordIds[] {
  return "sequences" in source ? source.sequences : source.entries.map((entry) => entry[view]);
}

/** For each of the source's words, the number of sequences that hold it. */
function countHolders(source: Subset | Texts, view?: View): Uint32Array {
  const holders = new Uint32Array(source.words.length);
  const lastHolder = new Int32Array(source.words.length).fill(-1);
  for (const [row, sequence] of sequencesOf(source, view).entries()) {
    for (let i = 0; i < sequence.length; i++) {
      if (lastHolder[sequence[i]] !== row) holders[sequence[i]]++;
      lastHolder[sequence[i]] = row;
    }
  }
  return holders;
}

export function buildVocabulary(sources: readonly (Subset | Texts)[], options: VocabularyOptions = {}): Vocabulary {
  const { view, minSamples = 2, maxWords = 50_000 } = options;
  const totals = new Map<string, number>();
  for (const source of sources) {
    for (const [id, count] of countHolders(source, view).entries()) {
      if (count > 0) totals.set(source.words[id], (totals.get(source.words[id]) ?? 0) + count);
    }
  }
  const kept = [...totals]
    .filter(([word, count]) => count >= minSamples && !reserved.includes(word))
    .sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1));
  return [...reserved, ...kept.map(([word]) => word)].slice(0, maxWords);
}

/** A vocabulary of the texts that ends in the stems of the words that it leaves out. Its ids fit in 16 bits. */
export function vocabularyWithStems(texts: Texts, minSamples: number): Vocabulary {
  const whole = buildVocabulary([texts], { minSamples });
  return [...whole, ...commonStems(texts.words, texts.sequences, new Set(whole), minSamples)].slice(0, 2 ** 16);
}

/** For each of a corpus's word ids, the vocabulary's id of the word or else of its longest stem, or `unknownId`. */
export function vocabularyLookup(vocabulary: readonly string[], words: readonly string[]): Int32Array {
  const ids = new Map(vocabulary.map((word, id) => [word, id]));
  const hasStems = vocabulary.some(isStem);
  const stemId = (word: string): number | undefined => ids.get(stemsOf(word).find((stem) => ids.has(stem)) ?? "");
  return Int32Array.from(words, (word) => ids.get(word) || (hasStems && stemId(word)) || unknownId);
}

/** A row per sample and a column per word of the vocabulary. */
export function countWords(vocabulary: readonly string[], source: Subset | Texts, view?: View): SparseMatrix {
  return countTerms(sequencesOf(source, view), vocabulary.length, vocabularyLookup(vocabulary, source.words));
}
