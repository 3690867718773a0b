/** word2vec: skip-gram with negative sampling (Mikolov et al., 2013). */

import type { Context } from "../base/context.ts";
import { type Matrix, zeroMatrix } from "../base/matrix.ts";
import type { Subset } from "../datasets/corpus.ts";
import type { Text } from "./cooccurrence.ts";
import { trainSkipGram } from "./skip-gram.ts";
import {
  buildVocabulary,
  countWords,
  paddingId,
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

/** All the sources' sequences, end to end, in the vocabulary's ids. */
export function textOf(sources: readonly (Subset | Texts)[], vocabulary: Vocabulary, view?: View): Text {
  const sequences = sources.map((source) => sequencesOf(source, view));
  const text = new Int32Array(sequences.flat().reduce((size, sequence) => size + sequence.length + 1, 0));
  let size = 0;
  for (const [s, source] of sources.entries()) {
    const lookup = vocabularyLookup(vocabulary, source.words);
    for (const sequence of sequences[s]) {
      for (let i = 0; i < sequence.length; i++) text[size++] = lookup[sequence[i]];
      text[size++] = paddingId;
    }
  }
  return text;
}

export async function trainWord2vec(sources: readonly (Subset | Texts)[], options: Word2vecOptions): Promise<Word2vec> {
  const { view = "tokens", dimensions = 64, vocabulary = buildVocabulary(sources, options) } = options;
  const text = textOf(sources, vocabulary, view);
  const { centres } = await trainSkipGram(text, { ...options, words: vocabulary.length, dimensions });
  return { view, vocabulary, vectors: centres };
}

/** One row per sample: the mean of its known words' vectors, or zeros if it has none. */
export function meanVectors({ view, vocabulary, vectors }: Word2vec, source: Subset | Texts): Matrix {
  const { rows, offsets, indices, values } = countWords(vocabulary, source, view);
  const { columns, data } = vectors;
  const means = zeroMatrix(rows, columns);
  const sum = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    let known = 0;
    sum.fill(0);
    for (let k = offsets[row]; k < offsets[row + 1]; k++) {
      if (indices[k] === unknownId) continue;
      const count = values[k];
      known += count;
      for (let d = 0, start = indices[k] * columns; d < columns; d++) sum[d] += count * data[start + d];
    }
    for (let d = 0; d < columns; d++) means.data[row * columns + d] = sum[d] / (known || 1);
  }
  return means;
}
