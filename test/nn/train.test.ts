import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom } from "../../src/base/random.ts";
import { mul } from "../../src/nn/arithmetic.ts";
import { batchesBySize } from "../../src/nn/batches.ts";
import { gather } from "../../src/nn/indexing.ts";
import { exportNetwork, predict } from "../../src/nn/inference.ts";
import { dropout } from "../../src/nn/layers.ts";
import type { Network, Scope } from "../../src/nn/network.ts";
import { compile } from "../../src/nn/runtime.ts";
import { squeeze } from "../../src/nn/shapes.ts";
import { input } from "../../src/nn/tensor.ts";
import { trainNetwork } from "../../src/nn/train.ts";

/** An example is a row of a table, and that row is its logit. */
function tableNetwork(scale = 1): Network<number> {
  return {
    sizeOf: () => 1,
    feed: (ids) => ({ ids: { data: Int32Array.from(ids), shape: [ids.length] } }),
    forward(scope) {
      const { rows, index } = scope.embedding(
        "table",
        [4, 1],
        (size) => new Float32Array(size).fill(0.5),
        input("ids", ["batch"], "int32"),
      );
      return { logit: mul(squeeze(gather(rows, index), 1), scale) };
    },
  };
}

const options = {
  optimiser: "adam",
  learningRate: 0.1,
  batchSize: 10,
  epochs: 20,
  patience: 2,
  seed: 1,
  threads: 1,
} as const;

/** Row 0 is always safe, row 1 always vulnerable, and the validation merits are the given ones. */
function lessonOf(merits: number[], data = { examples: [0, 1], labels: [0, 1] }) {
  const seen: Float32Array[] = [];
  const merit = (probabilities: Float32Array) => merits[seen.push(probabilities) - 1];
  return { train: () => data, validation: [0, 1], merit, seen };
}

test("training stops when its patience runs out, and keeps the best epoch's weights", async () => {
  const lesson = lessonOf([0.6, 0.8, 0.7, 0.75, 0.9]);
  const { weights, history } = await trainNetwork(tableNetwork(), lesson, options);
  expect(history.map(({ merit }) => merit)).toEqual([0.6, 0.8, 0.7, 0.75]);
  expect(await predict(exportNetwork(tableNetwork(), weights), tableNetwork(), [0, 1], { threads: 1 })).toEqual(
    lesson.seen[1],
  );
});

test("three perfect epochs in a row end training", async () => {
  const { history } = await trainNetwork(tableNetwork(), lessonOf([1, 0.9, 1, 1, 1, 1]), { ...options, patience: 20 });
  expect(history).toHaveLength(5);
});

test("a step moves only the rows that its batch uses, and Adam's first step is its learning rate", async () => {
  const { weights } = await trainNetwork(tableNetwork(), lessonOf([0.5]), { ...options, epochs: 1 });
  expect([...(weights.get("table") ?? [])]).toEqual([expect.closeTo(0.4), expect.closeTo(0.6), 0.5, 0.5]);
});

test("a cooldown shortens the last steps", async () => {
  const settings = { ...options, learningRate: 0.001, epochs: 4, cooldown: 0.5 };
  const { weights } = await trainNetwork(tableNetwork(), lessonOf([0.1, 0.2, 0.3, 0.4]), settings);
  expect(weights.get("table")?.[1]).toBeCloseTo(0.5 + 0.001 * (1 + 1 + 1 + 0.5), 5);
});

test("a long average of the weights is their plain mean", async () => {
  const settings = { ...options, learningRate: 0.01, epochs: 3, averaging: 1e6 };
  const { weights } = await trainNetwork(tableNetwork(), lessonOf([0.1, 0.2, 0.3]), settings);
  expect(weights.get("table")?.[1]).toBeCloseTo((0.51 + 0.52 + 0.53) / 3, 3);
});

test("both classes count equally, however rare one is", async () => {
  const data = { examples: range(10).map(() => 0), labels: range(10).map((i) => Number(i === 0)) };
  const lesson = lessonOf(
    range(60).map(() => 0.5),
    data,
  );
  await trainNetwork(tableNetwork(), lesson, { ...options, epochs: 60, patience: 60 });
  expect(lesson.seen[59][0]).toBeCloseTo(0.5, 1);
});

test("a loss that is not finite stops training with a clear error", async () => {
  const diverging = trainNetwork(tableNetwork(Number.POSITIVE_INFINITY), lessonOf([0.5]), options);
  await expect(diverging).rejects.toThrow(/^Training diverged: the loss became NaN/);
});

test("dropout hides its share, keeps the mean, and follows the draw", async () => {
  const y = dropout({ training: true } as Scope, "y", input("x", ["rows", 16]), 0.25);
  const session = await compile({ y }, 1);
  const x = { data: new Float32Array(500 * 16).fill(3), shape: [500, 16] };
  const run = async (...draw: number[]) =>
    (await session.run({ x, dropout: { data: Int32Array.from(draw), shape: [2] } })).y;
  const first = await run(5, 7);
  expect(new Set(first)).toEqual(new Set([0, 4]));
  expect(first.filter((value) => value === 0).length / first.length).toBeCloseTo(0.25, 1);
  expect(await run(5, 7)).toEqual(first);
  expect(await run(6, 9)).not.toEqual(first);
  await session.close();
});

test("batches hold every example once, within their bounds", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(40_000), { size: "medium" }), fc.integer({ min: 1, max: 9 }), (sizes, count) => {
      const batches = batchesBySize(sizes, count, createRandom(1));
      expect(batches.flat().sort((a, b) => a - b)).toEqual(range(sizes.length));
      for (const batch of batches.filter(({ length }) => length > 1)) {
        expect(batch.length).toBeLessThanOrEqual(count);
        expect(batch.length * Math.max(...batch.map((row) => sizes[row]))).toBeLessThanOrEqual(32_768);
      }
    }),
  );
});
