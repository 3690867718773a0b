/** What a detector provides. model.ts adds the threshold, the checks and the bookkeeping that all of them share. */

import type { ZodType } from "zod";
import type { Context } from "../base/context.ts";
import type { Preset } from "../base/presets.ts";
import type { Subset } from "../datasets/corpus.ts";
import type { Granularity } from "../datasets/sample.ts";
import type { Epoch } from "../nn/train.ts";

/** All that fitting may see. */
export interface TrainingData {
  train: Subset;
  validation: Subset;
}

export interface FitOptions extends Context {
  preset: Preset;
  seed: number;
  granularity: Granularity;
  /** A cap on the epochs. */
  epochs?: number;
}

/** All that scoring needs. */
export interface Fitted<Vocabulary> {
  /** The inference graph, with an output `probability`. */
  onnx: Uint8Array;
  /** Plain JSON: whatever turns an entry of any corpus into the graph's inputs. */
  vocabulary: Vocabulary;
}

export interface Detector<Vocabulary = unknown> {
  /** Checks a vocabulary that is read from a model folder. */
  vocabularySchema: ZodType<Vocabulary>;
  fit(data: TrainingData, options: FitOptions): Promise<Fitted<Vocabulary> & { history: Epoch[] }>;
  /** Each entry's probability of being vulnerable, read whole. */
  score(fitted: Fitted<Vocabulary>, subset: Subset, context: Context): Promise<Float32Array>;
  /** For each entry, the probabilities of `entry.slices.slices`. */
  scoreSlices?(fitted: Fitted<Vocabulary>, subset: Subset, context: Context): Promise<Float32Array[]>;
}
