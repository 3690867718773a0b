/** word2vec: skip-gram with negative sampling (Mikolov et al., 2013). */

import type { Context } from "../base/context.ts";
import { type Matrix, rowOf, zeroMatrix } from "../base/matrix.ts";
import { createRandom, randomIndex } from "../base/random.ts";
import type { Subset } from "../datasets/corpus.ts";
import { sigmoid } from "../stats/logistic.ts";
import {
  buildVocabulary,
  sequencesOf,
  type Texts,
  unknownId,
  type View,
  type Vocabulary,
  type VocabularyOptions,
  vocabularyLookup,
} from "./vocabulary.ts";

/** Row i of `vectors` belongs to vocabulary[i]. The padding row is zero; the unknown word is learnt like any other. */
export interface Word2vec {
  view: View;
  vocabulary: Vocabulary;
  vectors: Matrix;
}

export interface Word2vecOptions extends VocabularyOptions, Context {
  seed: number;
  /** Default 64. */
  dimensions?: number;
  /** Default: built from the sources. */
  vocabulary?: Vocabulary;
}

export async function trainWord2vec(sources: readonly (Subset | Texts)[], options: Word2vecOptions): Promise<Word2vec> {
  const { view = "tokens", dimensions = 64, vocabulary = buildVocabulary(sources, options) } = options;
  const random = createRandom(options.seed, "word2vec");
  const text = sources.flatMap((source) => {
    const lookup = vocabularyLookup(vocabulary, source.words);
    return sequencesOf(source, view).flatMap((sequence) => Array.from(sequence, (word) => lookup[word]));
  });
  const vectors = zeroMatrix(vocabulary.length, dimensions);
  const input = vectors.data;
  const output = new Float32Array(input.length);
  for (let i = dimensions; i < input.length; i++) input[i] = (random() - 0.5) / dimensions;
  const steps = Math.min(20 * text.length, 2_000_000);
  for (let step = 0; step < steps; step++) {
    const position = randomIndex(random, text.length);
    const centre = text[position] * dimensions;
    const neighbour = text[position + (1 + randomIndex(random, 4)) * (random() < 0.5 ? -1 : 1)] ?? unknownId;
    for (let k = 0; k < 4; k++) {
      const context = (k === 0 ? neighbour : text[randomIndex(random, text.length)]) * dimensions;
      let dot = 0;
      for (let d = 0; d < dimensions; d++) dot += input[centre + d] * output[context + d];
      const change = 0.05 * (1 - step / steps) * (Number(k === 0) - sigmoid(dot));
      for (let d = 0; d < dimensions; d++) {
        const before = input[centre + d];
        input[centre + d] += change * output[context + d];
        output[context + d] += change * before;
      }
    }
  }
  return { view, vocabulary, vectors };
}

/** One row per sample: the mean of its known words' vectors, or zeros if it has none. */
export function meanVectors({ view, vocabulary, vectors }: Word2vec, source: Subset | Texts): Matrix {
  const lookup = vocabularyLookup(vocabulary, source.words);
  const sequences = sequencesOf(source, view);
  const means = zeroMatrix(sequences.length, vectors.columns);
  for (const [row, sequence] of sequences.entries()) {
    const mean = rowOf(means, row);
    const known = sequence.filter((word) => lookup[word] !== unknownId);
    for (const word of known) {
      const start = lookup[word] * vectors.columns;
      for (let d = 0; d < mean.length; d++) mean[d] += vectors.data[start + d] / known.length;
    }
  }
  return means;
}
