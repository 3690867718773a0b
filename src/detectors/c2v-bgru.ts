/** C2V-BGRU: code2vec's context vectors, in source order, read by SySeVR's bidirectional GRU and trained with it. */

import type { Preset } from "../base/presets.ts";
import { exportNetwork, predict } from "../nn/inference.ts";
import { logitOf } from "../nn/layers.ts";
import type { Network } from "../nn/network.ts";
import { gru } from "../nn/recurrent.ts";
import type { Schedule } from "../nn/train.ts";
import { type ContextSizes, contextCounts, contextVectors } from "../representations/code2vec.ts";
import {
  buildContextVocabulary,
  type ContextExample,
  type ContextVocabulary,
  contextBatching,
  contextExamples,
  contextVocabularySchema,
} from "../representations/context-examples.ts";
import type { ContextBudget } from "../representations/path-contexts.ts";
import type { Detector } from "./detector.ts";
import { fitNetwork } from "./fitting.ts";
import { functionLesson } from "./function-lesson.ts";
import { type RecurrentStack, readSequence } from "./token-network.ts";

export interface C2vArchitecture {
  contexts: ContextSizes;
  stack: RecurrentStack;
}

interface C2vRecipe extends C2vArchitecture {
  budget: ContextBudget;
  schedule: Schedule;
}

const standard: C2vRecipe = {
  budget: { contexts: 200, perLeaf: 1 },
  contexts: { embedding: 16, context: 32, dropout: 0.1 },
  stack: { cell: gru, layers: 1, units: 32, readOut: "max", dropout: 0.1 },
  schedule: { optimiser: "adam", learningRate: 0.008, batchSize: 64, epochs: 4, patience: 1, averaging: 0.5 },
};

const paper: C2vRecipe = {
  budget: { contexts: 200, perLeaf: 200 },
  contexts: { embedding: 128, context: 384, dropout: 0.25 },
  stack: { cell: gru, layers: 2, units: 256, readOut: "final", dropout: 0.2 },
  schedule: { optimiser: "adamax", learningRate: 0.002, batchSize: 32, epochs: 10, patience: 10 },
};

const quick: C2vRecipe = { ...standard, schedule: { ...standard.schedule, epochs: 2 } };

export const c2vRecipes: Record<Preset, C2vRecipe> = { quick, standard, paper };

export function c2vBgruNetwork(
  { contexts, stack }: C2vArchitecture,
  vocabulary: ContextVocabulary,
): Network<ContextExample> {
  return {
    ...contextBatching,
    forward(scope) {
      const read = readSequence(scope, stack, contextVectors(scope, contexts, vocabulary), contextCounts);
      return { logit: logitOf(scope, "output", read) };
    },
  };
}

export const c2vBgru: Detector<ContextVocabulary> = {
  vocabularySchema: contextVocabularySchema,

  async fit(data, options) {
    const recipe = c2vRecipes[options.preset];
    const vocabulary = buildContextVocabulary(data.train, recipe.budget);
    const network = c2vBgruNetwork(recipe, vocabulary);
    const lesson = functionLesson(data, (subset) => contextExamples(vocabulary, subset));
    const { weights, history } = await fitNetwork(network, lesson, recipe.schedule, options);
    return { onnx: exportNetwork(network, weights), vocabulary, history };
  },

  score: ({ onnx, vocabulary }, subset, context) =>
    predict(onnx, contextBatching, contextExamples(vocabulary, subset), context),
};
