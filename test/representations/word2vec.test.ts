import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { rowOf } from "../../src/base/matrix.ts";
import { createRandom, randomIndex } from "../../src/base/random.ts";
import { buildVocabulary, vocabularyLookup } from "../../src/representations/vocabulary.ts";
import { meanVectors, trainWord2vec } from "../../src/representations/word2vec.ts";
import { dot, unitRows } from "../../src/stats/distances.ts";
import { subsetOfTexts } from "../texts.ts";

/** Texts that each draw on the ten words of one topic. A word starts with its topic's letter. */
function topical(topics: string, count: number) {
  const random = createRandom(1, topics);
  const text = (topic: string) => range(30).map(() => topic + randomIndex(random, 10));
  return subsetOfTexts(range(count).map((i) => text(topics[i % topics.length]).join(" ")));
}

test("a vocabulary counts samples across sources, and maps the rest to the unknown word", () => {
  const sources = [subsetOfTexts(["once once b", "__proto__ b"]), subsetOfTexts(["b __proto__"])];
  const vocabulary = buildVocabulary(sources);
  expect(vocabulary).toEqual(["<padding>", "<unknown>", "b", "__proto__"]);
  expect(buildVocabulary(sources, { maxWords: 3 })).toHaveLength(3);
  expect([...vocabularyLookup(vocabulary, ["once", "__proto__", "constructor", "<padding>"])]).toEqual([1, 3, 1, 1]);
});

test("on 12,000 tokens from two sources, every word's nine nearest are its topic's", async () => {
  const { vocabulary, vectors } = await trainWord2vec([topical("abcd", 200), topical("defg", 200)], { seed: 1 });
  const units = unitRows(vectors);
  const ids = range(vocabulary.length).slice(2);
  expect(ids).toHaveLength(70);
  for (const id of ids) {
    const likeness = (other: number) => dot(rowOf(units, id), rowOf(units, other));
    const nearest = ids.toSorted((a, b) => likeness(b) - likeness(a)).slice(0, 10);
    expect(nearest.map((other) => vocabulary[other][0]).join("")).toBe(vocabulary[id][0].repeat(10));
  }
  expect(rowOf(vectors, 0).every((value) => value === 0)).toBe(true);
});

test("the seed alone decides the vectors", async () => {
  const train = (seed: number, threads: number) => trainWord2vec([topical("ab", 40)], { seed, threads, dimensions: 8 });
  expect(await train(1, 1)).toEqual(await train(1, 2));
  expect(await train(1, 1)).not.toEqual(await train(2, 1));
});

test.each([[[]], [[""]], [["a", "a"]], [["a a a a", "a"]]])("the vectors of %j are finite", async (texts) => {
  const { vectors } = await trainWord2vec([subsetOfTexts(texts)], { seed: 1 });
  expect(vectors.data.every(Number.isFinite)).toBe(true);
});

test("a sample's vector is the mean over its known words", () => {
  const vectors = { rows: 4, columns: 1, data: Float32Array.of(0, 100, 1, 4) };
  const model = { view: "tokens" as const, vocabulary: ["<padding>", "<unknown>", "a", "b"], vectors };
  expect([...meanVectors(model, subsetOfTexts(["b a new a", "new", ""])).data]).toEqual([2, 0, 0]);
});
