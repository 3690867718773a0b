/** The representations that learn from labels. Their vectors mean something only for samples that they never saw. */

import type { Matrix } from "../base/matrix.ts";
import type { Subset } from "../datasets/corpus.ts";
import { exportNetwork, infer } from "../nn/inference.ts";
import type { Schedule } from "../nn/train.ts";
import { code2vecNetwork } from "../representations/code2vec.ts";
import { buildContextVocabulary, contextExamples } from "../representations/context-examples.ts";
import { c2vRecipes } from "./c2v-bgru.ts";
import type { FitOptions, TrainingData } from "./detector.ts";
import { fitNetwork } from "./fitting.ts";
import { functionLesson } from "./function-lesson.ts";
import { fitGgnn } from "./reveal.ts";

export type LearntRepresentation = "code2vec" | "ggnn";

const compactSchedule: Schedule = {
  optimiser: "adam",
  learningRate: 0.01,
  batchSize: 64,
  epochs: 2,
  patience: 1,
  mostThreads: 1,
};
const paperSchedule: Schedule = { optimiser: "adam", learningRate: 0.001, batchSize: 1024, epochs: 20, patience: 20 };

async function code2vecVectors(data: TrainingData, heldOut: Subset, options: FitOptions): Promise<Matrix> {
  const { budget, contexts } = c2vRecipes[options.preset];
  const vocabulary = buildContextVocabulary(data.train, budget);
  const network = code2vecNetwork(contexts, vocabulary);
  const lesson = functionLesson(data, (subset) => contextExamples(vocabulary, subset));
  const schedule = options.preset === "paper" ? paperSchedule : compactSchedule;
  const onnx = exportNetwork(network, (await fitNetwork(network, lesson, schedule, options)).weights);
  return infer(onnx, network, contextExamples(vocabulary, heldOut), { ...options, output: "vector" });
}

/**
 * A row for each held-out entry: code2vec's attention vector, or the GGNN's summed states. The corpus must have been
 * loaded with "tree" for the first and "graph" for the second.
 */
export async function learnVectors(
  representation: LearntRepresentation,
  data: TrainingData,
  heldOut: Subset,
  options: Omit<FitOptions, "granularity">,
): Promise<Matrix> {
  // Vectors need fewer epochs than a detector does.
  const preset = options.preset === "paper" ? "paper" : "quick";
  const fitOptions: FitOptions = { ...options, preset, granularity: "function" };
  if (representation === "code2vec") return code2vecVectors(data, heldOut, fitOptions);
  return (await fitGgnn(data, fitOptions)).vectorsOf(heldOut);
}
