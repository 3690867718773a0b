import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom, randomNormal } from "../../src/base/random.ts";
import { cliffsDelta, spreadOf } from "../../src/stats/effect-size.ts";

const values = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 2, maxLength: 30 });

test("Cliff's delta equals the count over all pairs, and lies in its interval", () => {
  fc.assert(
    fc.property(values, values, (a, b) => {
      const wins = a.flatMap((x) => b.map((y) => Math.sign(x - y))).reduce((sum, sign) => sum + sign);
      const { delta, interval } = cliffsDelta(a, b);
      expect(delta).toBeCloseTo(wins / a.length / b.length, 12);
      expect([-1, interval[0], delta, interval[1], 1].every((x, i, all) => !i || x >= all[i - 1] - 1e-12)).toBe(true);
    }),
  );
});

test("its interval covers the true value about 95 times in 100", () => {
  const random = createRandom(1);
  // Unit normals one apart: 2·Φ(1/√2) − 1.
  const truth = 0.5205;
  const covered = range(1000).filter(() => {
    const [a, b] = [1, 0].map((shift) => range(40).map(() => shift + randomNormal(random)));
    const [low, high] = cliffsDelta(a, b).interval;
    return low <= truth && truth <= high;
  });
  expect(covered.length).toBeGreaterThan(930);
  expect(covered.length).toBeLessThan(975);
});

test("samples that do not overlap still leave doubt", () => {
  const { delta, interval, magnitude } = cliffsDelta([5, 6, 7], [1, 2, 3]);
  expect([delta, magnitude]).toEqual([1, "large"]);
  expect(interval[0]).toBeLessThan(0);
});

test("the median of 100 values lies between the 40th and the 61st", () => {
  expect(spreadOf(range(100).map((i) => 100 - i))).toMatchObject({ median: 50.5, mean: 50.5, interval: [40, 61] });
});

test("what cannot be computed is null", () => {
  expect([spreadOf([]), spreadOf([3]).interval, cliffsDelta([], [1]), cliffsDelta([2], [1]).interval]).toEqual(
    Array(4).fill(null),
  );
});
