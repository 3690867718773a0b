import fc from "fast-check";
import { mean, sum } from "simple-statistics";
import { expect, test } from "vitest";
import { distinct, range } from "../../src/base/collections.ts";
import { createRandom, randomNormal } from "../../src/base/random.ts";
import { measureSimilarity, relativeEntropy } from "../../src/characterize/similarity.ts";
import { classDistances, separationPValue, unitRows } from "../../src/stats/distances.ts";
import { subsetOfTexts } from "../texts.ts";

const matrixOf = (rows: number[][]) => ({ rows: rows.length, columns: 3, data: Float32Array.from(rows.flat()) });
const alternating = (count: number) => range(count).map((i) => i % 2);

/** The means between and within the even and the odd items, by visiting every pair. */
function overAllPairs<T>(items: T[], distance: (a: T, b: T) => number) {
  const [even, odd] = [0, 1].map((label) => items.filter((_, i) => i % 2 === label));
  const between = (from: T[], to: T[]) => mean(from.flatMap((a) => to.map((b) => distance(a, b))));
  return { inter: (between(even, odd) + between(odd, even)) / 2, intra: between(even, even) + between(odd, odd) };
}

function cloud(count: number, shift: number, seed = 1) {
  const random = createRandom(seed);
  return matrixOf(alternating(count).map((label) => [shift * label, 2, 0].map((x) => x + randomNormal(random))));
}

test("distances equal the means over all pairs, zero vectors included", () => {
  const vector = fc.array(fc.integer({ min: -2, max: 2 }), { minLength: 3, maxLength: 3 });
  const cosine = (a: number[], b: number[]) =>
    sum(a.map((x, d) => x * b[d])) / (Math.hypot(...a) * Math.hypot(...b) || 1);
  fc.assert(
    fc.property(fc.array(vector, { minLength: 2 }), (rows) => {
      const { inter, intra } = overAllPairs(rows, (a, b) => 1 - cosine(a, b));
      expect(classDistances(unitRows(matrixOf(rows)), alternating(rows.length))).toEqual({
        dInter: expect.closeTo(inter, 5),
        dIntra: expect.closeTo(intra, 5),
        separation: expect.closeTo(2 * inter - intra, 5),
      });
    }),
  );
});

test("entropies equal the means over all pairs, on the words of all the corpora", () => {
  const text = fc.array(fc.constantFrom("a", "b", "c", "constructor", "e"));
  fc.assert(
    fc.property(fc.array(text, { minLength: 2 }), (texts) => {
      const words = distinct(["<padding>", "<unknown>", "other", ...texts.flat()]);
      const frequencies = texts.map((tokens) =>
        words.map((word) => (tokens.filter((token) => token === word).length + 1 / words.length) / (tokens.length + 1)),
      );
      const { inter, intra } = overAllPairs(frequencies, (p, q) => sum(p.map((x, k) => x * Math.log(x / q[k]))));
      const corpus = subsetOfTexts(
        texts.map((tokens) => tokens.join(" ")),
        alternating(texts.length),
      );
      expect(relativeEntropy([corpus, subsetOfTexts(["other"])])).toEqual([
        { enInter: expect.closeTo(inter, 9), enIntra: expect.closeTo(intra, 9) },
        { enInter: null, enIntra: null },
      ]);
    }),
  );
});

test("classes that lie apart separate in both spaces, and a sampled t-SNE says so", () => {
  const { similarity, scatter } = measureSimilarity(cloud(200, 5), alternating(200), "test", {
    seed: 1,
    maxPoints: 80,
  });
  expect(similarity).toMatchObject([
    { space: "tsne", samples: 80, sampled: true, pValue: 0.005 },
    { space: "full", samples: 200, sampled: false, pValue: 0.005 },
  ]);
  expect(new Set(scatter.rows).size).toBe(80);
  for (const axis of [scatter.x, scatter.y]) expect([Math.min(...axis), Math.max(...axis)]).toEqual([0, 1]);
});

test("mixed classes are seldom called separate", () => {
  const pValues = range(60).map((seed) =>
    separationPValue(unitRows(cloud(30, 0, seed)), alternating(30), createRandom(seed)),
  );
  expect(pValues.filter((p) => (p ?? 0) <= 0.05).length).toBeLessThan(8);
});

test("identical samples are at no distance", () => {
  const { similarity } = measureSimilarity(matrixOf(range(50).map(() => [0.1, 2, 3])), alternating(50), "test", {
    seed: 1,
  });
  for (const row of similarity) expect(row).toMatchObject({ dInter: expect.closeTo(0, 5), separation: 0, pValue: 1 });
});

test.each([0, 1, 5])("%i samples of one class give nulls", (count) => {
  const { similarity } = measureSimilarity(cloud(count, 0), range(count).fill(1), "test", { seed: 1 });
  for (const row of similarity)
    expect(row).toMatchObject({ dInter: null, dIntra: null, separation: null, pValue: null });
});
