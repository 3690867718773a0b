/**
 * ReVeal (Chakraborty et al., 2021). A GGNN learns graph vectors from the labels and is frozen; SMOTE balances the
 * training vectors; a perceptron classifies them. Both stages stop early on the same validation samples, and the saved
 * model is the two joined.
 */

import { z } from "zod";
import type { Matrix } from "../base/matrix.ts";
import type { Preset } from "../base/presets.ts";
import { createRandom } from "../base/random.ts";
import { labelsOf, type Subset } from "../datasets/corpus.ts";
import { exportNetwork, infer, predict } from "../nn/inference.ts";
import { uniform } from "../nn/layers.ts";
import type { Outputs, Scope } from "../nn/network.ts";
import type { Schedule, Trained } from "../nn/train.ts";
import { type GgnnNetwork, type GgnnSizes, ggnnNetwork, graphBatching } from "../representations/ggnn.ts";
import { graphExamples } from "../representations/statement-graphs.ts";
import { buildVocabulary, type Vocabulary } from "../representations/vocabulary.ts";
import { trainWord2vec } from "../representations/word2vec.ts";
import type { Detector, FitOptions, TrainingData } from "./detector.ts";
import { fitNetwork } from "./fitting.ts";
import { functionLesson } from "./function-lesson.ts";
import { smote } from "./smote.ts";
import { classifyVectors, tripletNetwork, vectorExamples } from "./triplet-mlp.ts";

interface RevealRecipe {
  ggnn: GgnnSizes;
  /** Whether the words' vectors are word2vec's. Otherwise they start at random. */
  word2vec: boolean;
  schedule: Schedule;
  /** The perceptron's layers, and its own schedule. */
  widths: number[];
  secondSchedule: Schedule;
}

const standard: RevealRecipe = {
  ggnn: { embedding: 20, state: 32, steps: 2, dropout: 0.1, damped: true },
  word2vec: false,
  schedule: {
    optimiser: "adam",
    learningRate: 0.01,
    batchSize: 32,
    epochs: 4,
    patience: 1,
    averaging: 0.5,
    mostThreads: 1,
  },
  widths: [64, 32, 64],
  secondSchedule: { optimiser: "adam", learningRate: 0.002, batchSize: 128, epochs: 6, patience: 1, mostThreads: 1 },
};

/** The released code waits 100 checks for a gain, which is hours on a CPU. This waits 10 epochs. */
const paper: RevealRecipe = {
  ggnn: { embedding: 100, state: 200, steps: 6, dropout: 0, damped: false },
  word2vec: true,
  schedule: {
    optimiser: "adam",
    learningRate: 1e-4,
    weightDecay: 1e-3,
    batchSize: 128,
    epochs: 100,
    patience: 10,
    frozen: ["words"],
  },
  widths: [256, 128, 256],
  secondSchedule: { optimiser: "adam", learningRate: 1e-3, batchSize: 128, epochs: 100, patience: 5, mostThreads: 1 },
};

const quick: RevealRecipe = { ...standard, schedule: { ...standard.schedule, epochs: 2 } };

export const revealRecipes: Record<Preset, RevealRecipe> = { quick, standard, paper };

interface Ggnn extends Trained {
  vocabulary: Vocabulary;
  network: GgnnNetwork;
  vectorsOf: (subset: Subset) => Promise<Matrix>;
}

/** The first stage. */
export async function fitGgnn(data: TrainingData, options: FitOptions): Promise<Ggnn> {
  const { ggnn, word2vec, schedule } = revealRecipes[options.preset];
  const { seed, threads, onProgress } = options;
  const vocabulary = buildVocabulary([data.train]);
  const start = word2vec
    ? await trainWord2vec([data.train], { vocabulary, dimensions: ggnn.embedding, seed, threads, onProgress })
    : undefined;
  const initialiser = start ? (): Float32Array => start.vectors.data : uniform(0.05);
  const network = ggnnNetwork(ggnn, { count: vocabulary.length, initialiser });
  const lesson = functionLesson(data, (subset) => graphExamples(vocabulary, subset));
  const trained = await fitNetwork(network, lesson, schedule, options);
  const onnx = exportNetwork(network, trained.weights);
  const vectorsOf = (subset: Subset): Promise<Matrix> =>
    infer(onnx, network, graphExamples(vocabulary, subset), { output: "vector", threads, onProgress });
  return { ...trained, vocabulary, network, vectorsOf };
}

async function fitPerceptron({ vectorsOf }: Ggnn, data: TrainingData, options: FitOptions): Promise<Trained> {
  const { widths, secondSchedule } = revealRecipes[options.preset];
  const given = { vectors: await vectorsOf(data.train), labels: labelsOf(data.train) };
  const balanced = smote(given, createRandom(options.seed, "smote"));
  const train = { examples: vectorExamples(balanced.vectors), labels: balanced.labels };
  const validation = { examples: vectorExamples(await vectorsOf(data.validation)), labels: labelsOf(data.validation) };
  return fitNetwork(tripletNetwork(widths, balanced), { train: () => train, validation }, secondSchedule, options);
}

export const reveal: Detector<Vocabulary> = {
  vocabularySchema: z.array(z.string()),

  async fit(data, options) {
    const first = await fitGgnn(data, options);
    const second = await fitPerceptron(first, data, options);
    const forward = (scope: Scope): Outputs =>
      classifyVectors(scope, revealRecipes[options.preset].widths, first.network.forward(scope).vector);
    return {
      onnx: exportNetwork({ forward }, new Map([...first.weights, ...second.weights])),
      vocabulary: first.vocabulary,
      history: [...first.history, ...second.history].map((epoch, i) => ({ ...epoch, epoch: i + 1 })),
    };
  },

  score: ({ onnx, vocabulary }, subset, context) =>
    predict(onnx, graphBatching, graphExamples(vocabulary, subset), context),
};
