/** What the token detectors share: word2vec, the network, and training and scoring on functions or slices. */

import { z } from "zod";
import type { Context } from "../base/context.ts";
import { InputError } from "../base/errors.ts";
import { type Matrix, rowOf } from "../base/matrix.ts";
import type { Preset } from "../base/presets.ts";
import { createRandom, type Random } from "../base/random.ts";
import type { Subset, WordIds } from "../datasets/corpus.ts";
import { exportNetwork, predict } from "../nn/inference.ts";
import type { Labelled } from "../nn/network.ts";
import type { Schedule } from "../nn/train.ts";
import {
  buildVocabulary,
  type View,
  type Vocabulary,
  vocabularyLookup,
  vocabularyWithStems,
} from "../representations/vocabulary.ts";
import { trainWord2vec } from "../representations/word2vec.ts";
import type { Detector, FitOptions, Fitted, TrainingData } from "./detector.ts";
import { fitNetwork } from "./fitting.ts";
import { drawSlices, type LabelledPassage, type PassageReader, passageReader } from "./passages.ts";
import { type Sentence, sentences, type TokenArchitecture, tokenNetwork } from "./token-network.ts";

export interface TokenRecipe {
  architecture: TokenArchitecture;
  schedule: Schedule;
  /** A word is in the vocabulary if this many training passages hold it. */
  minSamples: number;
  /** Whether a word that is not in the vocabulary is read as its stem. */
  stems?: boolean;
  /** The most slices of one function in an epoch. Default: all. */
  slicesPerFunction?: number;
}

export interface TokenDetector extends Detector<Vocabulary> {
  recipes: Record<Preset, TokenRecipe>;
}

/** The root mean square of each word's starting vector. */
const vectorScale = 0.5;

/** word2vec's vectors share a large common part and vary in length with a word's frequency. This removes both. */
export function standardised(vectors: Matrix): Float32Array {
  const { rows, columns, data } = vectors;
  const means = new Float32Array(columns);
  for (let i = 0; i < data.length; i++) means[i % columns] += data[i] / rows;
  const result = new Float32Array(data.length);
  for (let row = 0; row < rows; row++) {
    const centred = rowOf(vectors, row).map((x, i) => x - means[i]);
    const spread = Math.sqrt(centred.reduce((total, x) => total + x * x, 0) / columns) || 1;
    for (let i = 0; i < columns; i++) result[row * columns + i] = (vectorScale * centred[i]) / spread;
  }
  return result;
}

/** Turns a reader's passages into vocabulary ids. Equal passages give the same object. */
function encoder(vocabulary: Vocabulary, reader: PassageReader): (tokens: WordIds) => Sentence {
  const known = new Map<string, Sentence>();
  const lookup: number[] = [];
  return (tokens) => {
    if (lookup.length < reader.words.length) {
      for (const id of vocabularyLookup(vocabulary, reader.words.slice(lookup.length))) lookup.push(id);
    }
    const bytes = Buffer.allocUnsafe(2 * tokens.length);
    const sentence = new Uint16Array(bytes.buffer, bytes.byteOffset, tokens.length);
    for (let i = 0; i < tokens.length; i++) sentence[i] = lookup[tokens[i]];
    const key = bytes.toString("latin1");
    if (!known.has(key)) known.set(key, sentence.slice());
    return known.get(key) as Sentence;
  };
}

/** Scores each distinct sentence once. */
async function scoreEach(onnx: Uint8Array, all: Sentence[], context: Context): Promise<(sentence: Sentence) => number> {
  const examples = [...new Set(all)];
  const probabilities = await predict(onnx, sentences, examples, context);
  const scores = new Map(examples.map((sentence, i) => [sentence, probabilities[i]]));
  return (sentence) => scores.get(sentence) as number;
}

/** A subset's labelled passages: its entries, or a fresh draw of their slices. */
function passagesOf(subset: Subset, view: View, recipe: TokenRecipe, { granularity }: FitOptions) {
  const reader = passageReader(subset.words, view);
  const limit = recipe.slicesPerFunction ?? Number.POSITIVE_INFINITY;
  const draw = (random: Random): LabelledPassage[] =>
    granularity === "slice"
      ? subset.entries.flatMap((entry) => drawSlices(reader, entry, limit, random))
      : subset.entries.map((entry) => ({ tokens: reader.whole(entry), label: entry.sample.label }));
  return { reader, draw };
}

/** Passages that read alike and share a label count once. */
function examplesOf(passages: LabelledPassage[], vocabulary: Vocabulary, reader: PassageReader): Labelled<Sentence> {
  const encode = encoder(vocabulary, reader);
  const byLabel = [new Set<Sentence>(), new Set<Sentence>()];
  for (const { tokens, label } of passages) byLabel[label].add(encode(tokens));
  const examples = [...byLabel[0], ...byLabel[1]];
  return { examples, labels: new Uint8Array(examples.length).fill(1, byLabel[0].size) };
}

async function fit(
  view: View,
  recipe: TokenRecipe,
  data: TrainingData,
  options: FitOptions,
): ReturnType<TokenDetector["fit"]> {
  const { architecture, schedule, minSamples, stems } = recipe;
  const { seed, threads, onProgress } = options;
  const [train, held] = [data.train, data.validation].map((subset) => passagesOf(subset, view, recipe, options));
  const first = train.draw(createRandom(seed, "passages"));
  if (!first.some(({ label }) => label === 1)) {
    throw new InputError(
      "No training slice holds a known flaw line. Train on functions, or on a dataset with flaw lines.",
    );
  }
  const texts = { words: train.reader.words, sequences: first.map(({ tokens }) => tokens) };
  const { dimensions } = architecture;
  const vocabulary = stems ? vocabularyWithStems(texts, minSamples) : buildVocabulary([texts], { minSamples });
  const { vectors } = await trainWord2vec([texts], { seed, dimensions, vocabulary, threads, onProgress });

  const network = tokenNetwork(architecture, vocabulary.length, () => standardised(vectors));
  const fixed = options.granularity === "function" ? examplesOf(first, vocabulary, train.reader) : undefined;
  const lesson = {
    train: (random: Random) => fixed ?? examplesOf(train.draw(random), vocabulary, train.reader),
    validation: examplesOf(held.draw(createRandom(seed, "validation")), vocabulary, held.reader),
  };
  const { weights, history } = await fitNetwork(network, lesson, schedule, options);
  return { onnx: exportNetwork(network, weights), vocabulary, history };
}

export function tokenDetector(view: View, recipes: Record<Preset, TokenRecipe>): TokenDetector {
  const open = ({ vocabulary }: Fitted<Vocabulary>, { words }: Subset) => {
    const reader = passageReader(words, view);
    return { reader, encode: encoder(vocabulary, reader) };
  };
  return {
    recipes,
    vocabularySchema: z
      .array(z.string())
      .min(2)
      .max(2 ** 16),
    fit: (data, options) => fit(view, recipes[options.preset], data, options),
    async score(fitted, subset, context) {
      const { reader, encode } = open(fitted, subset);
      const all = subset.entries.map((entry) => encode(reader.whole(entry)));
      return Float32Array.from(all, await scoreEach(fitted.onnx, all, context));
    },
    async scoreSlices(fitted, subset, context) {
      const { reader, encode } = open(fitted, subset);
      const all = subset.entries.map(
        ({ slices }) => slices?.slices.map((slice) => encode(reader.slice(slices, slice))) ?? [],
      );
      const scoreOf = await scoreEach(fitted.onnx, all.flat(), context);
      return all.map((slices) => Float32Array.from(slices, scoreOf));
    },
  };
}

/** The presets of a detector. `quick` is `standard` with half its epochs. */
export function presetsOf(standard: TokenRecipe, paper: TokenRecipe): Record<Preset, TokenRecipe> {
  const quick = { ...standard, schedule: { ...standard.schedule, epochs: Math.ceil(standard.schedule.epochs / 2) } };
  return { quick, standard, paper };
}
