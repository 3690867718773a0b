import fc from "fast-check";
import { expect, test } from "vitest";
import { range, tally } from "../../src/base/collections.ts";
import { createNearIndex, nearMatchesIn, nearOriginals } from "../../src/datasets/near-duplicates.ts";

const words = range(400).map((id) => `w${id}`);
const samplesOf = (texts, table = words) => ({
  words: table,
  entries: texts.map((text) => ({ tokens: Uint32Array.from(text) })),
});

function isNear(a, b) {
  const [x, y] = [tally(a), tally(b)];
  const union = [...new Set([...a, ...b])];
  const sum = (pick) => union.reduce((total, word) => total + pick(x.get(word) ?? 0, y.get(word) ?? 0), 0);
  const sets = sum((m, n) => Number(m > 0 && n > 0)) / union.length;
  return Math.min(a.length, b.length) >= 20 && sets >= 0.8 && sum(Math.min) / sum(Math.max) >= 0.7;
}

/** Edits of one text, so that many pairs lie close to the thresholds. */
const word = fc.integer({ min: 0, max: 60 });
const family = fc
  .tuple(
    fc.array(word, { minLength: 20, maxLength: 70, size: "max" }),
    fc.array(fc.tuple(fc.nat(6), fc.array(word, { maxLength: 6 })), { maxLength: 25, size: "max" }),
  )
  .map(([base, edits]) => edits.map(([cut, added]) => [...base.slice(cut), ...added]));

test("the index finds exactly the pairs that brute force finds", () => {
  fc.assert(
    fc.property(family, (texts) => {
      const index = createNearIndex([samplesOf(texts)]);
      for (const [row, text] of texts.entries()) {
        const found = index.matches(row, Number.POSITIVE_INFINITY).sort((a, b) => a - b);
        expect(found).toEqual(range(row).filter((other) => isNear(text, texts[other])));
        index.add(row);
      }
    }),
  );
});

test("every copy matches its original, and no two originals match", () => {
  fc.assert(
    fc.property(family, (texts) => {
      const originals = nearOriginals(samplesOf(texts));
      const kept = texts.filter((_, row) => originals[row] === row);
      expect(originals.every((of, row) => of === row || isNear(texts[row], texts[of]))).toBe(true);
      expect(kept.some((a, i) => kept.slice(0, i).some((b) => isNear(a, b)))).toBe(false);
    }),
  );
});

test.each([
  ["20 of 25 words", range(20), range(25), 0],
  ["20 of 26 words", range(20), range(26), 1],
  ["21 of 30 tokens", range(21), [...range(21), ...Array(9).fill(0)], 0],
  ["21 of 31 tokens", range(21), [...range(21), ...Array(10).fill(0)], 1],
  ["19 tokens", range(19), range(19), 1],
])("the thresholds are inclusive: %s", (_, a, b, original) => {
  expect(nearOriginals(samplesOf([a, b]))).toEqual([0, original]);
});

test("a cluster of thousands has one original", () => {
  const texts = range(20_000).map((i) => [...range(30), 30 + (i % 370)]);
  expect(new Set(nearOriginals(samplesOf(texts)))).toEqual(new Set([0]));
});

test("only an exhaustive search looks past thousands of candidates", () => {
  const samples = samplesOf([...range(7000).map(() => [...range(20), ...Array(40).fill(19)]), range(20), range(20)]);
  const found = [false, true].map((exhaustive) => {
    const index = createNearIndex([samples], { exhaustive });
    for (const row of range(7001)) index.add(row);
    return index.matches(7001, 1);
  });
  expect(found).toEqual([[], [7000]]);
});

test("two datasets are compared by their words, not their word ids", () => {
  const reference = samplesOf([range(30).map((id) => id + 100), range(30)]);
  const queries = samplesOf([range(30), range(31).map((id) => 399 - id)], words.toReversed());
  expect(nearMatchesIn(reference, queries)).toEqual([undefined, 1]);
});
