/** A function's path contexts as a network's inputs. */

import { z } from "zod";
import type { Entry, PackedTree, Subset } from "../datasets/corpus.ts";
import { sequenceFeeds } from "../nn/batches.ts";
import type { Batching } from "../nn/network.ts";
import { type ContextBudget, pathContexts, pathHash } from "./path-contexts.ts";
import { buildVocabulary, unknownId, type Vocabulary, vocabularyLookup } from "./vocabulary.ts";

export const contextVocabularySchema = z.object({
  budget: z.object({ contexts: z.int().positive(), perLeaf: z.int().positive() }),
  /** Leaves' tokens and inner nodes' types. */
  words: z.array(z.string()),
  /** Hashes of paths over the ids of `words`, in decimal. */
  paths: z.array(z.string()),
});
export type ContextVocabulary = z.infer<typeof contextVocabularySchema>;

/** Context i has leaves[2i], leaves[2i + 1] and paths[i], as ids in a vocabulary. */
export interface ContextExample {
  leaves: Uint32Array;
  paths: Uint32Array;
}

/** The entry's tree in the vocabulary's words. Text that gave no tree is its tokens under one unknown root. */
function treeOf({ tree, tokens }: Entry, lookup: Int32Array): PackedTree {
  if (tree) return { words: tree.words.map((word) => lookup[word]), parents: tree.parents };
  const words = Uint32Array.from({ length: tokens.length + 1 }, (_, i) => (i ? lookup[tokens[i - 1]] : unknownId));
  return { words, parents: new Int32Array(words.length).fill(-1, 0, 1) };
}

/** Examples whose paths are still numbered by first appearance, and the paths that the numbers stand for. */
function readContexts(subset: Subset, words: Vocabulary, budget: ContextBudget): [ContextExample[], string[]] {
  const lookup = vocabularyLookup(words, subset.words);
  const numbers = new Map<number, number>();
  const examples = subset.entries.map((entry) => {
    const tree = treeOf(entry, lookup);
    const { starts, ends } = pathContexts(tree, budget);
    const example = { leaves: new Uint32Array(2 * starts.length), paths: new Uint32Array(starts.length) };
    for (let i = 0; i < starts.length; i++) {
      const hash = pathHash(tree, starts[i], ends[i]);
      example.paths[i] = numbers.get(hash) ?? numbers.set(hash, numbers.size).size - 1;
      example.leaves[2 * i] = tree.words[starts[i]];
      example.leaves[2 * i + 1] = tree.words[ends[i]];
    }
    return example;
  });
  return [examples, Array.from(numbers.keys(), String)];
}

export function buildContextVocabulary(train: Subset, budget: ContextBudget): ContextVocabulary {
  const sequences = train.entries.map(({ tree, tokens }) => tree?.words ?? tokens);
  const words = buildVocabulary([{ words: train.words, sequences }]);
  const [examples, hashes] = readContexts(train, words, budget);
  const paths = buildVocabulary([{ words: hashes, sequences: examples.map((example) => example.paths) }]);
  return { budget, words, paths };
}

export function contextExamples(vocabulary: ContextVocabulary, subset: Subset): ContextExample[] {
  const [examples, hashes] = readContexts(subset, vocabulary.words, vocabulary.budget);
  const lookup = vocabularyLookup(vocabulary.paths, hashes);
  for (const { paths } of examples) for (let i = 0; i < paths.length; i++) paths[i] = lookup[paths[i]];
  return examples;
}

/** `leaves` [T, B, 2] and `paths` [T, B], padded with zeros, and `lengths` [B]. */
export const contextBatching: Batching<ContextExample> = {
  sizeOf: (example) => example.paths.length,
  feed(examples) {
    const { tokens: paths, lengths } = sequenceFeeds(examples.map((example) => example.paths));
    const leaves = new Int32Array(2 * paths.data.length);
    for (const [b, example] of examples.entries()) {
      for (let t = 0, at = 2 * b; t < example.paths.length; t++, at += 2 * examples.length) {
        leaves[at] = example.leaves[2 * t];
        leaves[at + 1] = example.leaves[2 * t + 1];
      }
    }
    return { leaves: { data: leaves, shape: [...paths.shape, 2] }, paths, lengths };
  },
};
