import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom } from "../../src/base/random.ts";
import { mul } from "../../src/nn/arithmetic.ts";
import { gradients } from "../../src/nn/autodiff.ts";
import { compile } from "../../src/nn/runtime.ts";
import { sum } from "../../src/nn/shapes.ts";
import { linkedSum, linkFeeds } from "../../src/nn/sparse.ts";
import { input } from "../../src/nn/tensor.ts";

const width = 8;

function sumsByLoop(x, from, to, rows) {
  const sums = new Float32Array(rows * width);
  for (const i of range(from.length)) for (const k of range(width)) sums[to[i] * width + k] += x[from[i] * width + k];
  return sums;
}

async function open(threads) {
  const x = input("x", ["sources", width]);
  const y = linkedSum("links", "targets")(x);
  return compile({ y, dx: gradients(sum(mul(y, input("dy", y.shape))), [x])[0] }, threads);
}

test.each([1, 2])("sums and their gradients equal a plain loop's on %i threads", async (threads) => {
  const session = await open(threads);
  const counts = fc.integer({ min: 1, max: 40 });
  await fc.assert(
    fc.asyncProperty(
      counts,
      counts,
      fc.constantFrom(0, 1, 7, 200, 20_000),
      async (sourceCount, targetCount, linkCount) => {
        const random = createRandom(linkCount);
        const draws = (length, bound) => Int32Array.from({ length }, () => Math.floor(bound * random() ** 3));
        const [sources, targets] = [draws(linkCount, sourceCount), draws(linkCount, targetCount)];
        const [x, dy] = [sourceCount, targetCount].map((rows) => Float32Array.from(draws(rows * width, 100)));
        const found = await session.run({
          x: { data: x, shape: [sourceCount, width] },
          dy: { data: dy, shape: [targetCount, width] },
          ...linkFeeds("links", { sources, targets, sourceCount, targetCount }, true),
        });
        expect(found.y).toEqual(sumsByLoop(x, sources, targets, targetCount));
        expect(found.dx).toEqual(sumsByLoop(dy, targets, sources, sourceCount));
      },
    ),
    { numRuns: 16 },
  );
  await session.close();
});
