import { expect, test } from "vitest";
import { compareFeatures } from "../../src/characterize/compare.ts";
import { summariseCode } from "../../src/characterize/features.ts";

const parsed = (label, cyclomatic, part?) => ({
  sample: { id: `f${cyclomatic}`, label, part },
  parse: "clean",
  features: { cyclomatic, essential: 1, lines: 10, codeLines: 5, countInput: 2, countOutput: 3 },
});
const refused = { sample: { id: "huge", label: 1, part: "NVD" }, parse: "failed", refused: "too deep" };

test("averages leave out the samples that gave no function, which are counted and named", () => {
  const summary = summariseCode({
    entries: [parsed(0, 1, "SARD"), parsed(0, 2, "SARD"), parsed(1, 9, "NVD"), refused],
  });
  expect(summary.features).toEqual({
    avgCyclomatic: 4,
    avgEssential: 1,
    avgLine: 10,
    avgCodeLines: 5,
    avgCountInput: 2,
    avgCountOutput: 3,
  });
  expect(summary.parseByClass.vulnerable).toEqual({ clean: 1, repaired: 0, partial: 0, failed: 1 });
  expect(summary.refused).toEqual([{ id: "huge", reason: "too deep" }]);
  expect(summary.distributions[0]).toMatchObject({ median: 2, safe: { median: 1.5 }, effect: { delta: 1 } });
  expect(summary.parts.map(({ part, samples, features }) => [part, samples, features.avgCyclomatic])).toEqual([
    ["SARD", 2, 1.5],
    ["NVD", 2, 9],
  ]);
});

test("a dataset of slices has no features", () => {
  const summary = summariseCode({ entries: [{ sample: { id: "slice", label: 1 } }] });
  expect(summary).toMatchObject({ features: { avgLine: null }, distributions: [], parts: [] });
});

test("each pair of datasets with features is compared once", () => {
  const comparisons = compareFeatures([
    { name: "simple", entries: [parsed(0, 1), parsed(1, 3)] },
    { name: "unparsed", entries: [refused] },
    { name: "complex", entries: [parsed(0, 3), parsed(1, 8)] },
  ]);
  expect(comparisons).toHaveLength(6);
  expect(comparisons[0]).toMatchObject({ feature: "cyclomatic", first: "simple", second: "complex", delta: -0.75 });
});
