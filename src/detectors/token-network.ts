/** The network of the token detectors: an embedding, bidirectional recurrent layers, a read-out and one logit. */

import type { Random } from "../base/random.ts";
import { relu } from "../nn/arithmetic.ts";
import { sequenceFeeds } from "../nn/batches.ts";
import { dense, dropout, logitOf } from "../nn/layers.ts";
import type { Batching, Initialiser, Network, Scope } from "../nn/network.ts";
import { alignedStates, bidirectional, type Cell, finalStates, maxStates, type Sequence } from "../nn/recurrent.ts";
import { input, type Tensor } from "../nn/tensor.ts";
import { unknownId } from "../representations/vocabulary.ts";

export interface RecurrentStack {
  cell: Cell;
  layers: number;
  /** In each direction. */
  units: number;
  /** Each unit's highest state, or its last. */
  readOut: "max" | "final";
  /** After each layer. */
  dropout: number;
}

export interface TokenArchitecture extends RecurrentStack {
  /** Of a word's vector. */
  dimensions: number;
  /** The width of a dense layer after the read-out. */
  hidden?: number;
  /** The share of words that training hides as unknown. */
  wordDropout?: number;
  /** On the words' vectors, with one mask for all of a word's occurrences in a batch. */
  vectorDropout?: number;
}

/** Vocabulary ids. */
export type Sentence = Uint16Array;

export const sentences: Batching<Sentence> = { sizeOf: (sentence) => sentence.length, feed: sequenceFeeds };

/** x [T, B, E] → [B, 2 · units] */
export function readSequence(scope: Scope, stack: RecurrentStack, x: Sequence, lengths: Tensor): Tensor {
  const { cell, units } = stack;
  let directions = bidirectional(scope, { name: "layer1", cell, units }, x, lengths);
  for (let layer = 2; layer <= stack.layers; layer++) {
    const name = `layer${layer}`;
    const below = dropout(scope, name, alignedStates(directions, lengths), stack.dropout);
    directions = bidirectional(scope, { name, cell, units }, below, lengths);
  }
  const readOut = stack.readOut === "max" ? maxStates : finalStates;
  return dropout(scope, "readOut", readOut(directions, lengths), stack.dropout);
}

/** The gaps between hidden words are geometric, so this draws once for each of them and not for every word. */
function hideWords(sentence: Sentence, rate: number, random: Random): Sentence {
  const hidden = sentence.slice();
  const gap = (): number => Math.floor(Math.log(1 - random()) / Math.log(1 - rate));
  for (let i = gap(); i < hidden.length; i += 1 + gap()) hidden[i] = unknownId;
  return hidden;
}

export function tokenNetwork(architecture: TokenArchitecture, words: number, vectors: Initialiser): Network<Sentence> {
  const { dimensions, hidden, wordDropout, vectorDropout = 0 } = architecture;
  return {
    ...sentences,
    feed: (batch, random) =>
      sentences.feed(random && wordDropout ? batch.map((sentence) => hideWords(sentence, wordDropout, random)) : batch),
    forward(scope) {
      const { rows, index } = scope.embedding(
        "words",
        [words, dimensions],
        vectors,
        input("tokens", ["steps", "batch"], "int32"),
      );
      const embedded = { rows: dropout(scope, "words", rows, vectorDropout), index };
      const read = readSequence(scope, architecture, embedded, input("lengths", ["batch"], "int32"));
      const top = hidden
        ? dropout(scope, "hidden", relu(dense(scope, "hidden", read, hidden)), architecture.dropout)
        : read;
      return { logit: logitOf(scope, "output", top) };
    },
  };
}
