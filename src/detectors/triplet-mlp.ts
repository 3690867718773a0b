/** ReVeal's second stage: a perceptron over fixed graph vectors, whose loss also draws the two classes apart. */

import { groupBy, range } from "../base/collections.ts";
import { type Matrix, selectRows } from "../base/matrix.ts";
import { pick, type Random } from "../base/random.ts";
import { abs, add, div, mean, mul, relu, sqrt, sub } from "../nn/arithmetic.ts";
import { dense, dropout, logitOf } from "../nn/layers.ts";
import type { Network, Scope } from "../nn/network.ts";
import type { Feed } from "../nn/runtime.ts";
import { sum } from "../nn/shapes.ts";
import { input, type Tensor } from "../nn/tensor.ts";
import type { LabelledVectors } from "./smote.ts";

const dropoutRate = 0.2;
const margin = 0.5;
const tripletWeight = 0.5;
const normWeight = 0.001;
/** Partners come from outside the batch, unless this many draws all fall inside it. */
const maxDraws = 16;

/** A row of a matrix of graph vectors. */
export interface VectorExample {
  vectors: Matrix;
  row: number;
}

export function vectorExamples(vectors: Matrix): VectorExample[] {
  return range(vectors.rows).map((row) => ({ vectors, row }));
}

/** x [B, C] → h [B, the last width]. Every `role` has the same weights, and its own dropout. */
function represent(scope: Scope, widths: readonly number[], x: Tensor, role: string): Tensor {
  return widths.reduce(
    (h, width, i) => dropout(scope, `${role}${i}`, relu(dense(scope, `hidden${i}`, h, width)), dropoutRate),
    x,
  );
}

export function classifyVectors(scope: Scope, widths: readonly number[], x: Tensor): { logit: Tensor; vector: Tensor } {
  const vector = represent(scope, widths, x, "anchor");
  return { logit: logitOf(scope, "output", vector), vector };
}

/** The mean of 0.5 · |d(h, p) − d(h, n) + 0.5| + 0.001 · (‖h‖ + ‖p‖ + ‖n‖), with d the cosine distance. */
function tripletPenalty(triplet: Tensor[]): Tensor {
  // ReLU can zero a whole vector, where the norm has no slope.
  const norms = triplet.map((h) => sqrt(add(sum(mul(h, h), 1), 1e-8)));
  const cosine = (other: number): Tensor => div(sum(mul(triplet[0], triplet[other]), 1), mul(norms[0], norms[other]));
  const gap = abs(add(sub(cosine(2), cosine(1)), margin));
  return mean(add(mul(gap, tripletWeight), mul(add(add(norms[0], norms[1]), norms[2]), normWeight)));
}

function rowsFeed(vectors: Matrix, rows: number[]): Feed {
  return { data: selectRows(vectors, rows).data, shape: [rows.length, vectors.columns] };
}

/** Training examples are rows of `train`, each of which is given a partner of its own class and one of the other. */
export function tripletNetwork(widths: readonly number[], train: LabelledVectors): Network<VectorExample> {
  const classes = groupBy(range(train.labels.length), (row) => train.labels[row]);
  const partners = (rows: number[], flip: 0 | 1, random: Random): Feed => {
    const batch = new Set(rows);
    const partnerOf = (row: number): number => {
      const pool = classes.get(train.labels[row] ^ flip) ?? [row];
      let partner = pick(random, pool);
      for (let draws = 1; draws < maxDraws && batch.has(partner); draws++) partner = pick(random, pool);
      return partner;
    };
    return rowsFeed(train.vectors, rows.map(partnerOf));
  };
  return {
    sizeOf: () => 1,
    feed(examples, random) {
      const rows = examples.map(({ row }) => row);
      const anchor = rowsFeed(examples[0].vectors, rows);
      return { anchor, ...(random && { same: partners(rows, 0, random), other: partners(rows, 1, random) }) };
    },
    forward(scope) {
      const read = (role: string): Tensor => input(role, ["batch", train.vectors.columns]);
      const { logit, vector } = classifyVectors(scope, widths, read("anchor"));
      const others = ["same", "other"].map((role) => represent(scope, widths, read(role), role));
      return { logit, penalty: tripletPenalty([vector, ...others]) };
    },
  };
}
