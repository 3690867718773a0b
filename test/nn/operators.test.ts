import { describe, expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom, randomIndex } from "../../src/base/random.ts";
import {
  abs,
  add,
  div,
  exp,
  gate,
  matmul,
  max,
  mean,
  mul,
  relu,
  sigmoid,
  softmax,
  softplus,
  sqrt,
  sub,
  tanh,
} from "../../src/nn/arithmetic.ts";
import { gradients } from "../../src/nn/autodiff.ts";
import { gather, reverseSteps, segmentSum } from "../../src/nn/indexing.ts";
import { uniform } from "../../src/nn/layers.ts";
import { compile } from "../../src/nn/runtime.ts";
import { scan } from "../../src/nn/scan.ts";
import {
  broadcastLike,
  concat,
  flatten,
  pad,
  reshape,
  slice,
  split,
  squeeze,
  sum,
  transpose,
  unsqueeze,
} from "../../src/nn/shapes.ts";
import { constant, input, type Tensor } from "../../src/nn/tensor.ts";
import { expectOperatorGradient } from "./gradients.ts";

const ints = (values: number[], shape = [values.length]) => constant(Int32Array.from(values), shape);

/** Shapes are written as "2x3 3". */
const operators: [name: string, shapes: string, apply: (...inputs: Tensor[]) => Tensor][] = [
  ["add", "2x3x4 3x1", add],
  ["sub", "4 3x4", sub],
  ["mul", "3x1 1x4", mul],
  ["div", "3x4 4", (a, b) => div(a, add(b, 2))],
  ["a tensor used twice", "5", (x) => sub(mul(x, x), x)],
  ["an unused input", "3 2", (x) => tanh(x)],
  ["abs", "7", abs],
  ["exp", "7", exp],
  ["sqrt", "7", (x) => sqrt(add(x, 2))],
  ["tanh", "7", tanh],
  ["sigmoid", "7", sigmoid],
  ["gate", "2x3 2x3", gate],
  ["relu", "7", relu],
  ["softplus", "7", softplus],
  ["sum", "2x3x4", (x) => sum(x, 1)],
  ["mean", "3x4", (x) => mean(x, 1)],
  ["max", "4x2x3", (x) => max(x, 0)],
  ["max with ties", "1x3", (x) => max(concat([x, x], 0), 0)],
  ["softmax", "4x3", (x) => softmax(x, 0)],
  ["matmul", "3x4 4x2", matmul],
  ["matmul over leading axes", "2x3x4 4x2", matmul],
  ["reshape", "2x6", (x) => reshape(x, [3, 4])],
  ["flatten", "2x3x2", flatten],
  ["squeeze and unsqueeze", "3x1", (x) => unsqueeze(squeeze(x, 1), 0)],
  ["transpose", "2x3x4", (x) => transpose(x, [1, 2, 0])],
  ["concat", "2x3 2x1 2x2", (...parts) => concat(parts)],
  ["slice", "2x5", (x) => slice(x, 1, 3)],
  ["split", "2x6", (x) => split(x, 3).reduce((a, b) => mul(tanh(a), b))],
  ["split with a part unused", "2x6", (x) => mul(...split(x, 3).slice(1))],
  ["two splits and the whole", "2x4", (x) => mul(concat([split(x, 2)[1], tanh(split(x, 2)[0])]), x)],
  ["pad", "2x3", (x) => pad(x, 1, 2)],
  ["broadcastLike", "3x1 2x3x4", broadcastLike],
  ["gather", "4x3", (x) => gather(x, ints([2, 0, 2, 2, 3, 0], [2, 3]))],
  ["segmentSum", "5x3", (x) => segmentSum(x, ints([1, 1, 3, 0, 1]), ints([0, 0, 0, 0]))],
  ["reverseSteps", "4x3x2", (x) => reverseSteps(x, ints([4, 1, 3]))],
  [
    "scan",
    "2x3 4x2x3 3x3 3",
    (start, xs, w, b) => scan([start], [xs], ([h], [x]) => [tanh(add(add(matmul(h, mul(w, w)), x), b))]),
  ],
  [
    "scan that gathers",
    "2x3 4x3",
    (start, table) =>
      scan([start], [ints([2, 0, 2, 2, 3, 0], [3, 2])], ([h], [ids]) => [tanh(mul(h, gather(table, ids)))]),
  ],
  [
    "scan with two states",
    "2x3 4x2x3 3x3",
    (start, xs, w) =>
      scan([start, start], [xs], ([h, c], [x]) => [mul(sigmoid(matmul(c, w)), x), add(c, matmul(h, w))]),
  ],
];

describe.each([1, 2])("on %i thread(s)", (threads) => {
  test.each(operators)("the gradient of %s matches finite differences", async (_, shapes, apply) => {
    const sizes = shapes.split(" ").map((shape) => shape.split("x").map(Number));
    await expectOperatorGradient(apply, sizes, threads);
  });
});

test.each([1, 2, 4])("segment sums and embedding gradients are exact on %i thread(s)", async (threads) => {
  const [count, width, segments] = [20_000, 32, 3];
  const random = createRandom(1);
  const data = uniform(1)(count * width, random);
  const ids = Int32Array.from(range(count), () => randomIndex(random, segments));
  const expected = new Float32Array(segments * width);
  for (let i = 0; i < data.length; i++) expected[ids[Math.floor(i / width)] * width + (i % width)] += data[i];

  const [x, index, table] = [
    input("x", ["n", width]),
    input("index", ["n"], "int32"),
    input("table", [segments, width]),
  ];
  const [gradient] = gradients(sum(mul(gather(table, index), x)), [table]);
  const session = await compile({ sums: segmentSum(x, index, table), gradient }, threads);
  const feeds = {
    x: { data, shape: [count, width] },
    index: { data: ids, shape: [count] },
    table: { data: expected, shape: [segments, width] },
  };
  for (const _ of range(3)) expect(await session.run(feeds)).toEqual({ sums: expected, gradient: expected });
  await session.close();
});

test("scan gives the state after each step", async () => {
  const doubling = scan([constant(Float32Array.of(1), [1])], [input("x", ["steps", 1])], ([h], [x]) => [
    add(mul(h, 2), x),
  ]);
  const session = await compile({ doubling }, 1);
  const results = await session.run({ x: { data: Float32Array.of(1, 0, 3), shape: [3, 1] } });
  expect([...results.doubling]).toEqual([3, 6, 15]);
});

test("shapes that do not fit are refused when the graph is built", () => {
  expect(() => add(input("a", ["n", 3]), input("b", ["m", 3]))).toThrow("do not broadcast");
  expect(() => matmul(input("a", [2, 3]), input("b", [4, 2]))).toThrow("do not multiply");
});
