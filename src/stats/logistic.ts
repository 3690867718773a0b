/** L2-regularised logistic regression on sparse rows, by dual coordinate descent (Yu, Huang and Lin, 2011). */

import { range } from "../base/collections.ts";
import { createRandom, shuffled } from "../base/random.ts";
import type { Numbers } from "./ranking.ts";
import type { SparseMatrix } from "./sparse.ts";

export interface LogisticModel {
  weights: Float64Array;
  bias: number;
}

export interface LogisticOptions {
  /** C in ½‖w‖² + ½ bias² + C Σ loss. Default 1, which suits rows of about unit length. */
  cost?: number;
  /** Gives both classes the same total weight. Default true. */
  balanced?: boolean;
  /** The rows to learn from. Default: all. */
  rows?: readonly number[];
  /** Orders the visits; the optimum does not depend on it. */
  seed?: number;
}

const maxPasses = 100;
/** Fitting ends when a pass finds the margins this close, on average, to those that the dual variables imply. */
const tolerance = 0.01;

export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

function marginOf({ weights, bias }: LogisticModel, { offsets, indices, values }: SparseMatrix, row: number): number {
  let sum = bias;
  for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) sum += weights[indices[k]] * values[k];
  return sum;
}

/** The root of t + offset + slope · σ(t), which rises with t: Newton's method, kept inside a shrinking bracket. */
function solveLogit(offset: number, slope: number, start: number): number {
  let low = -offset - slope;
  let high = -offset;
  let t = Math.min(Math.max(start, low), high);
  for (let step = 0; step < 50; step++) {
    const share = sigmoid(t);
    const residual = t + offset + slope * share;
    if (Math.abs(residual) < tolerance / 10) break;
    if (residual > 0) high = t;
    else low = t;
    const next = t - residual / (1 + slope * share * (1 - share));
    t = step < 8 && next >= low && next <= high ? next : (low + high) / 2;
  }
  return t;
}

export function fitLogistic(features: SparseMatrix, labels: Numbers, options: LogisticOptions = {}): LogisticModel {
  const { cost = 1, balanced = true, rows = range(features.rows), seed = 0 } = options;
  const { offsets, indices, values } = features;
  const positives = rows.reduce((sum, row) => sum + labels[row], 0);
  const costs = [rows.length - positives, positives].map((size) =>
    balanced ? (cost * rows.length) / (2 * size) : cost,
  );
  const weights = new Float64Array(features.columns);
  const model = { weights, bias: 0 };
  // w = Σ ±α_i x_i with α_i = C_i σ(logit_i). At the optimum each logit is minus the row's signed margin.
  const logits = new Float64Array(features.rows).fill(-40);
  const squares = new Float64Array(features.rows).fill(1);
  for (const row of rows) for (let k = offsets[row]; k < offsets[row + 1]; k++) squares[row] += values[k] ** 2;
  const random = createRandom(seed, "logistic");
  for (let pass = 0; pass < maxPasses; pass++) {
    let error = 0;
    for (const row of shuffled(random, rows)) {
      const sign = 2 * labels[row] - 1;
      const margin = sign * marginOf(model, features, row);
      const bound = costs[labels[row]];
      const alpha = bound * sigmoid(logits[row]);
      error += Math.abs(margin + logits[row]);
      logits[row] = solveLogit(margin - squares[row] * alpha, squares[row] * bound, logits[row]);
      const change = sign * (bound * sigmoid(logits[row]) - alpha);
      for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) weights[indices[k]] += change * values[k];
      model.bias += change;
    }
    if (error <= tolerance * rows.length) break;
  }
  return model;
}

/** The probability of label 1 for each of the rows (default: all). */
export function predictLogistic(
  model: LogisticModel,
  features: SparseMatrix,
  rows: readonly number[] = range(features.rows),
): Float32Array {
  return Float32Array.from(rows, (row) => sigmoid(marginOf(model, features, row)));
}
