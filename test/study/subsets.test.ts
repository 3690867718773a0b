import { describe, expect, it } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom, randomNormal } from "../../src/base/random.ts";
import { corpusOf } from "../../src/datasets/load.ts";
import { matchParts, withLocatedFlaws } from "../../src/datasets/parts.ts";
import { splitCorpus } from "../../src/datasets/splits.ts";
import { unitRows } from "../../src/stats/distances.ts";
import { conditions, factors, isCodeFactor } from "../../src/study/factors.ts";
import { drawSubsets, measureFactors } from "../../src/study/subsets.ts";
import { synthetic } from "../cli.ts";

const samples = [0.1, 0.4, 0.7].flatMap((complexity) =>
  synthetic(`${complexity}`, 300, { complexity, vulnerableShare: 0.3 }),
);
const corpus = await corpusOf("mixed", samples, { analyses: ["features"], threads: 1 });
const random = createRandom(1);
const data = Float32Array.from(
  corpus.entries.flatMap(({ sample }) => range(8).map((d) => 1 + randomNormal(random) + (d ? 0 : sample.label))),
);
const space = { corpus, units: unitRows({ rows: 900, columns: 8, data }) };
const split = splitCorpus(corpus);

const subsetsOf = (condition) => drawSubsets(space, split, condition, { size: 180, seed: 1 });
const classSizes = (rows) =>
  [0, 1].map((label) => rows.filter((row) => space.corpus.entries[row].sample.label === label).length);

describe.each(conditions)("the subsets of %s", (condition) => {
  it("have the size and class balance of the controls, and stay within their parts", () => {
    const { low, high } = subsetsOf(condition);
    for (const parts of [low, high]) {
      expect(classSizes(parts.train)).toEqual(classSizes(subsetsOf("random").low.train));
      expect(new Set(parts.train).size).toBeGreaterThan(175);
      for (const name of ["train", "validation", "test"])
        expect(split[name]).toEqual(expect.arrayContaining(parts[name]));
      expect(parts.test.length < split.test.length / 2).toBe(isCodeFactor(condition));
    }
  });
});

it.each(factors)("moves %s the right way, and length only when that is the factor", (factor) => {
  const [low, high] = Object.values(subsetsOf(factor)).map(({ train }) => measureFactors(space, train));
  expect(high[factor]).toBeGreaterThan(1.1 * low[factor]);
  expect(Math.abs(high.length / low.length - 1) < 0.02).toBe(factor !== "length");
});

it("makes the classes overlap, not change places", () => {
  const separation = (condition) => measureFactors(space, subsetsOf(condition).low.train).separation;
  expect(separation("separation")).toBeLessThan(separation("random") / 10);
});

it("matches datasets at the smallest size of each class", () => {
  const [safe, vulnerable] = [0, 1].map((label) =>
    range(900).filter((row) => space.corpus.entries[row].sample.label === label),
  );
  const partsOf = (safes, vulnerables) => ({
    ...split,
    train: [...safe.slice(0, safes), ...vulnerable.slice(0, vulnerables)],
  });
  const matched = matchParts(
    [partsOf(90, 10), partsOf(40, 40)].map((parts) => ({ corpus: space.corpus, parts })),
    1,
  );
  expect(matched.map(({ train }) => classSizes(train))).toEqual([
    [40, 10],
    [40, 10],
  ]);
});

it("keeps a slice model from groups where only the safe slices have labels", () => {
  const samples = [
    { id: "located", group: "a", label: 1, flawLines: [2] },
    { id: "its fix", group: "a", label: 0 },
    { id: "unlocated", group: "b", label: 1 },
    { id: "its twin", group: "b", label: 0 },
    { id: "lone", label: 0 },
  ];
  const { entries } = withLocatedFlaws({ words: [], entries: samples.map((sample) => ({ sample })) });
  expect(entries.map(({ sample }) => sample.id)).toEqual(["located", "its fix", "lone"]);
});
