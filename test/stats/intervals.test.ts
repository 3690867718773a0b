import { expect, it } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom, randomNormal } from "../../src/base/random.ts";
import { estimateOf, pooledVariance, varianceOfMean } from "../../src/stats/intervals.ts";
import { drawGroups, pairedEffect, resample } from "../../src/stats/paired-effect.ts";
import { prepareAuc } from "../../src/stats/ranking.ts";

it("gives Student's interval", () => {
  // s = 0.1, n = 3, t(0.975, 2) = 4.302653
  const { mean, interval } = estimateOf([0.6, null, 0.7, 0.8]);
  expect(mean).toBeCloseTo(0.7, 12);
  expect(interval[1] - mean).toBeCloseTo((4.302653 * 0.1) / Math.sqrt(3), 6);
  expect(estimateOf([0.5, 0.5])).toEqual({ mean: 0.5, interval: [0.5, 0.5] });
  expect(estimateOf([0.5])).toEqual({ mean: 0.5, interval: null });
  expect(estimateOf([null])).toBeNull();
});

it("pools strata with Satterthwaite's degrees of freedom", () => {
  // The parts are 1/12 and 4/12, so the degrees of freedom are 25 / (1/2 + 16/2).
  const { variance, freedom } = pooledVariance([varianceOfMean([1, 2, 3]), varianceOfMean([0, 2, 4])]);
  expect(variance).toBeCloseTo(5 / 12, 12);
  expect(freedom).toBeCloseTo(25 / 8.5, 12);
});

it("draws a variance up towards the typical one, and never down", () => {
  // (2 · 1 + 4 · 4) / 6 = 3
  expect(varianceOfMean([1, 2, 3], 4)).toEqual({ variance: 1, freedom: 6 });
  expect(varianceOfMean([1, 2, 3], 0.1)).toEqual({ variance: 1 / 3, freedom: 6 });
});

const random = createRandom(1);
const labels = range(400).map((i) => i % 2);
const noise = labels.map(() => randomNormal(random));

function width(first, second, copies = 1) {
  const rows = range(400 * copies).map((i) => i % 400);
  const draws = drawGroups(400, "test");
  const arm = (scores) =>
    resample(
      prepareAuc(
        rows.map((i) => labels[i]),
        rows.map((i) => scores[i]),
      ),
      rows,
      draws,
    );
  const contrasts = [1, 2].map((seed) => ({ dataset: "a", seed, first: arm(first), second: arm(second) }));
  const [low, high] = pairedEffect(contrasts, 0.05).interval;
  return high - low;
}

it("matches the variance of a chance AUC, (m + n + 1) / 12mn", () => {
  const expected = 2 * 1.96 * Math.sqrt(401 / (12 * 200 * 200));
  expect(
    width(
      noise,
      labels.map(() => 0),
    ) / expected,
  ).toBeCloseTo(1, 0.7);
});

it("pairs the arms, and gains nothing from copies within a group", () => {
  expect(width(noise, noise)).toBe(0);
  expect(width(noise, labels, 5)).toBeCloseTo(width(noise, labels), 12);
});
