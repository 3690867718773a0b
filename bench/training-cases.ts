/** The networks whose training steps are timed. Each has a twin of the same `peer.kind` in peers/training-steps.py. */

import { range } from "#dist/base/collections.js";
import { labelsOf, type Subset } from "#dist/datasets/corpus.js";
import { c2vBgruNetwork, c2vRecipes } from "#dist/detectors/c2v-bgru.js";
import { tokensSeen } from "#dist/detectors/passages.js";
import { revealRecipes } from "#dist/detectors/reveal.js";
import { sysevr } from "#dist/detectors/sysevr.js";
import type { TokenDetector } from "#dist/detectors/token-detector.js";
import { type Sentence, tokenNetwork } from "#dist/detectors/token-network.js";
import { vuldeepecker } from "#dist/detectors/vuldeepecker.js";
import { batchesBySize } from "#dist/nn/batches.js";
import { uniform } from "#dist/nn/layers.js";
import type { Batch } from "#dist/nn/learner.js";
import type { Labelled, Network } from "#dist/nn/network.js";
import { gru } from "#dist/nn/recurrent.js";
import type { Schedule } from "#dist/nn/train.js";
import {
  buildContextVocabulary,
  type ContextExample,
  contextExamples,
} from "#dist/representations/context-examples.js";
import { ggnnNetwork } from "#dist/representations/ggnn.js";
import { type GraphExample, graphExamples } from "#dist/representations/statement-graphs.js";
import { buildVocabulary, vocabularyLookup } from "#dist/representations/vocabulary.js";

export interface TrainingCase<Example = unknown> extends Labelled<Example> {
  network: Network<Example>;
  schedule: Schedule;
  /** What the peer needs to build the same network. */
  peer: { kind: string } & Record<string, unknown>;
}

export type BenchedPreset = "standard" | "paper";

function tokenCase({ recipes }: TokenDetector, corpus: Subset, preset: BenchedPreset): TrainingCase<Sentence> {
  const { architecture, schedule } = recipes[preset];
  const vocabulary = buildVocabulary([corpus], { view: "renamed" });
  const lookup = vocabularyLookup(vocabulary, corpus.words);
  return {
    network: tokenNetwork(architecture, vocabulary.length, uniform(1)),
    schedule,
    examples: corpus.entries.map((entry) => Uint16Array.from(tokensSeen(entry, "renamed"), (word) => lookup[word])),
    labels: labelsOf(corpus),
    peer: {
      kind: "tokens",
      ...architecture,
      cell: architecture.cell === gru ? "GRU" : "LSTM",
      words: vocabulary.length,
    },
  };
}

/** The first stage, which takes nearly all of the time. */
function revealCase(corpus: Subset, preset: BenchedPreset): TrainingCase<GraphExample> {
  const { ggnn, schedule } = revealRecipes[preset];
  const vocabulary = buildVocabulary([corpus]);
  return {
    network: ggnnNetwork(ggnn, { count: vocabulary.length, initialiser: uniform(1) }),
    schedule,
    examples: graphExamples(vocabulary, corpus),
    labels: labelsOf(corpus),
    peer: { kind: "graphs", ...ggnn, words: vocabulary.length },
  };
}

function c2vCase(corpus: Subset, preset: BenchedPreset): TrainingCase<ContextExample> {
  const { budget, contexts, stack, schedule } = c2vRecipes[preset];
  const vocabulary = buildContextVocabulary(corpus, budget);
  return {
    network: c2vBgruNetwork({ contexts, stack }, vocabulary),
    schedule,
    examples: contextExamples(vocabulary, corpus),
    labels: labelsOf(corpus),
    peer: {
      kind: "paths",
      ...contexts,
      stack: { ...stack, cell: "GRU" },
      words: vocabulary.words.length,
      paths: vocabulary.paths.length,
    },
  };
}

export const trainingCases = {
  vuldeepecker: (corpus, preset) => tokenCase(vuldeepecker, corpus, preset),
  sysevr: (corpus, preset) => tokenCase(sysevr, corpus, preset),
  reveal: revealCase,
  "c2v-bgru": c2vCase,
} as Record<string, (corpus: Subset, preset: BenchedPreset) => TrainingCase>;

/** Batches at evenly spaced quantiles of size. */
export function spreadBatches({ network, examples, labels, schedule }: TrainingCase, count: number): Batch<unknown>[] {
  const all = batchesBySize(examples.map(network.sizeOf), schedule.batchSize);
  return range(count)
    .map((i) => all[Math.floor(((i + 0.5) / count) * all.length)])
    .map((rows) => ({ examples: rows.map((row) => examples[row]), labels: rows.map((row) => labels[row]) }));
}
