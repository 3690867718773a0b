import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { baselinesSchema, fitBaselines, flagModel } from "../../src/detectors/baselines.ts";
import { judgeBaselines } from "../../src/detectors/evaluation.ts";
import { scoresOf } from "../../src/stats/scores.ts";
import { subsetOfTexts } from "../texts.ts";

/** One sample in four is vulnerable. */
function samples(safe: string, vulnerable: string) {
  const labels = range(20).map((i) => Number(i % 4 === 1));
  return subsetOfTexts(
    labels.map((label) => (label ? vulnerable : safe)),
    labels,
  );
}

test("baselines learn from the training data, survive JSON, and score another corpus", () => {
  const train = samples("fgets ( s , n , f )", "gets ( s )");
  const stored = JSON.stringify(fitBaselines({ train, validation: train }, 1));
  const fitted = baselinesSchema.parse(JSON.parse(stored));
  expect(judgeBaselines(fitted, train).length).toMatchObject({ auc: 1, accuracy: 1 });
  expect(judgeBaselines(fitted, samples("n , f fgets", "x = y + gets ( z )"))).toMatchObject({
    "always-vulnerable": { accuracy: 0.25, recall: 1, f1: 0.4, mcc: 0, auc: 0.5 },
    length: { auc: 0 },
    "bag-of-tokens": { auc: 1, accuracy: 1 },
  });
});

const labels = [1, 0, 0, 1, 0];

test("a model that flags everything but ranks well has its threshold blamed", () => {
  const scores = scoresOf(labels, [0.9, 0.6, 0.7, 0.8, 0.5], 0.5);
  expect(scores).toMatchObject({ precision: 0.4, recall: 1, f1: expect.closeTo(0.571, 3), mcc: 0, auc: 1 });
  expect(flagModel(scores, {})).toEqual([
    { kind: "one-class", message: expect.stringMatching(/vulnerable.*threshold is at fault/) },
  ]);
});

test("a model is flagged if it only equals a baseline, and not if it is sound", () => {
  const constant = scoresOf(labels, [0, 0, 0, 0, 0], 0.5);
  expect(flagModel(constant, { length: constant })).toEqual([
    { kind: "one-class", message: expect.stringMatching(/safe.*ranking is poor/) },
    { kind: "below-baseline", message: expect.stringContaining("length (0.500)") },
  ]);
  expect(flagModel(scoresOf(labels, labels, 0.5), { length: constant })).toEqual([]);
});
