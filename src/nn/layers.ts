/** Feed-forward layers and initialisers. B counts examples, T steps, and C, E and H are widths. */

import { createRandom } from "../base/random.ts";
import { add, matmul, mul } from "./arithmetic.ts";
import { gather } from "./indexing.ts";
import type { Initialiser, Scope } from "./network.ts";
import { cast, flatten, positionsAlong, slice, squeeze, unflatten } from "./shapes.ts";
import { constant, input, integers, operator, type Tensor, widthOf } from "./tensor.ts";

export function uniform(bound: number): Initialiser {
  return (size, random) => new Float32Array(size).map(() => (2 * random() - 1) * bound);
}

/** `count` matrices side by side, each with Glorot's uniform initialisation. */
export function weightMatrix(scope: Scope, name: string, rows: number, columns: number, count = 1): Tensor {
  return scope.parameter(name, [rows, count * columns], uniform(Math.sqrt(6 / (rows + columns))));
}

/** x [..., C] → x · weight + bias [..., width]. Several first biases give as many layers, side by side. */
export function dense(scope: Scope, name: string, x: Tensor, width: number, biases: readonly number[] = [0]): Tensor {
  const product = matmul(flatten(x), weightMatrix(scope, `${name}.weight`, widthOf(x), width, biases.length));
  const first: Initialiser = (size) => new Float32Array(size).map((_, i) => biases[Math.floor(i / width)]);
  return unflatten(add(product, scope.parameter(`${name}.bias`, [widthOf(product)], first)), x);
}

/** x [B, C] → [B] */
export function logitOf(scope: Scope, name: string, x: Tensor): Tensor {
  return squeeze(dense(scope, name, x, 1), 1);
}

/** A prime, so that every stride visits every mask. */
export const dropoutMasks = 1021;

/** An offset and a stride, which the training loop draws for each step. */
export const dropoutDraw = input("dropout", [2], "int32");

/**
 * Inverted dropout. Row r takes mask (offset + r · stride) mod 1021 from a pool that is drawn once for each name: a
 * copy costs a tenth of a random number.
 */
export function dropout(scope: Scope, name: string, x: Tensor, rate: number): Tensor {
  if (!scope.training || rate === 0) return x;
  const random = createRandom(0, "dropout", name);
  const pool = new Float32Array(dropoutMasks * widthOf(x)).map(() => (random() < rate ? 0 : 1 / (1 - rate)));
  const [offset, stride] = [0, 1].map((i) => cast(slice(dropoutDraw, i, i + 1), "int64"));
  const walk = add(offset, mul(positionsAlong(flatten(x), 0), stride));
  const chosen = operator("Mod", [walk, integers(dropoutMasks)], walk.shape);
  return mul(x, unflatten(gather(constant(pool, [dropoutMasks, widthOf(x)]), chosen), x));
}
