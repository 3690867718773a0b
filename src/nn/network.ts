/** A network is described once, as a function of a scope, and built twice: for training and for inference. */

import type { Random } from "../base/random.ts";
import type { Feeds } from "./runtime.ts";
import type { Tensor } from "./tensor.ts";

/** Trained values, by parameter name. */
export type Weights = Map<string, Float32Array>;

/** Gives a parameter's first values. */
export type Initialiser = (size: number, random: Random) => Float32Array;

/** Stands for `gather(rows, index)`. A linear map of it is cheaper taken on the rows, which do not repeat. */
export interface Lookup {
  rows: Tensor;
  index: Tensor;
}

export interface Scope {
  training: boolean;
  /** Asking again for a name gives the same parameter. */
  parameter: (name: string, shape: readonly number[], initialiser: Initialiser) => Tensor;
  /**
   * A table [V, E] that is read at the ids of one int32 input, which nothing else may read: a training step
   * renumbers them, and sees and updates only the rows that its batch uses.
   */
  embedding: (name: string, shape: readonly [number, number], initialiser: Initialiser, ids: Tensor) => Lookup;
}

export interface Outputs {
  /** [B]: the log-odds of label 1. */
  logit: Tensor;
  /** [B, C]: what the network makes of each example. */
  vector?: Tensor;
  /** A scalar that training adds to the mean cross-entropy. */
  penalty?: Tensor;
}

/** How examples become a graph's inputs. */
export interface Batching<Example> {
  /** In tokens, nodes or the like. Examples of like size share a batch. */
  sizeOf: (example: Example) => number;
  /** `random` is given only in training. */
  feed: (examples: Example[], random?: Random) => Feeds;
}

export interface Network<Example> extends Batching<Example> {
  forward: (scope: Scope) => Outputs;
}

export interface Labelled<Example> {
  examples: Example[];
  labels: ArrayLike<number>;
}
