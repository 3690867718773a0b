/** Checks of symbolic gradients against central differences, for single operators and for whole networks. */

import { expect } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom, draw } from "../../src/base/random.ts";
import { mul } from "../../src/nn/arithmetic.ts";
import { gradients } from "../../src/nn/autodiff.ts";
import { uniform } from "../../src/nn/layers.ts";
import { type Batch, createLearner } from "../../src/nn/learner.ts";
import type { Network } from "../../src/nn/network.ts";
import type { RowGradient } from "../../src/nn/optimisers.ts";
import { compile, type Feeds } from "../../src/nn/runtime.ts";
import { sum } from "../../src/nn/shapes.ts";
import { input, sizeOf, type Tensor } from "../../src/nn/tensor.ts";

/** Compares some elements of a gradient with (f(x + h) − f(x − h)) / 2h, the largest among them. */
async function expectSlopes(
  name: string,
  values: Float32Array,
  gradient: Float32Array,
  loss: () => Promise<number>,
  count: number,
) {
  const h = 2e-3;
  const largest = range(values.length).reduce((a, b) => (Math.abs(gradient[b]) > Math.abs(gradient[a]) ? b : a));
  for (const i of [largest, ...draw(createRandom(1, name), range(values.length), count)]) {
    const x = values[i];
    values[i] = x + h;
    const above = await loss();
    values[i] = x - h;
    const below = await loss();
    values[i] = x;
    const tolerance = 2e-4 * Math.max(1, Math.abs(above)) + 0.01 * Math.abs(gradient[i]);
    expect(Math.abs((above - below) / (2 * h) - gradient[i]), `${name}[${i}]`).toBeLessThan(tolerance);
  }
}

/** Checks `apply` on random inputs of the given shapes, through a random linear function of its result. */
export async function expectOperatorGradient(
  apply: (...inputs: Tensor[]) => Tensor,
  shapes: number[][],
  threads: number,
) {
  const random = createRandom(1);
  const inputs = shapes.map((shape, i) => input(`x${i}`, shape));
  const y = apply(...inputs);
  const feeds: Feeds = {};
  for (const [name, shape] of [
    ...shapes.map((shape, i) => [`x${i}`, shape] as const),
    ["probe", y.shape.map(Number)] as const,
  ]) {
    feeds[name] = { data: uniform(1)(sizeOf(shape), random), shape };
  }
  const loss = sum(mul(y, input("probe", y.shape)));
  const session = await compile(
    { loss, ...Object.fromEntries(gradients(loss, inputs).map((g, i) => [`g${i}`, g])) },
    threads,
  );
  const found = await session.run(feeds);
  for (const i of range(shapes.length)) {
    const values = feeds[`x${i}`].data as Float32Array;
    expect(found[`g${i}`]).toHaveLength(values.length);
    await expectSlopes(`x${i}`, values, found[`g${i}`], async () => (await session.run(feeds)).loss[0], 24);
  }
  await session.close();
}

/** A gradient of some rows, as one of the whole parameter. */
export function denseGradient({ rows, data }: RowGradient, size: number) {
  const dense = new Float32Array(size);
  const width = data.length / rows.length;
  for (const i of range(rows.length)) dense.set(data.subarray(i * width, (i + 1) * width), rows[i] * width);
  return dense;
}

/** Checks every parameter of a network, with dropout on. */
export async function expectNetworkGradient<Example>(
  network: Network<Example>,
  batch: Batch<Example>,
  threads: number,
) {
  const learner = await createLearner(network, { seed: 1, threads });
  // Biases start at zero, which puts a ReLU of a dropped input right on its kink.
  for (const [name, values] of learner.weights) {
    const noise = uniform(0.2)(values.length, createRandom(2, name));
    values.set(values.map((value, i) => value + noise[i]));
  }
  const evaluate = () => learner.evaluate(batch, createRandom(1));
  const found = await evaluate();
  for (const [name, values] of learner.weights) {
    const gradient = denseGradient(found.gradients.get(name) as RowGradient, values.length);
    await expectSlopes(name, values, gradient, async () => (await evaluate()).loss, 1);
  }
  await learner.close();
}
