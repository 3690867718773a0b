/** The networks whose training steps are timed. Each has a twin of the same `peer.kind` in peers/training-steps.py. */

import { labelsOf, type Subset } from "#dist/datasets/corpus.js";
import { tokensSeen } from "#dist/detectors/passages.js";
import { sysevr } from "#dist/detectors/sysevr.js";
import type { TokenDetector } from "#dist/detectors/token-detector.js";
import { type Sentence, tokenNetwork } from "#dist/detectors/token-network.js";
import { vuldeepecker } from "#dist/detectors/vuldeepecker.js";
import { uniform } from "#dist/nn/layers.js";
import type { Labelled, Network } from "#dist/nn/network.js";
import { gru } from "#dist/nn/recurrent.js";
import type { Schedule } from "#dist/nn/train.js";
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

export const trainingCases = {
  vuldeepecker: (corpus, preset) => tokenCase(vuldeepecker, corpus, preset),
  sysevr: (corpus, preset) => tokenCase(sysevr, corpus, preset),
} as Record<string, (corpus: Subset, preset: BenchedPreset) => TrainingCase>;
