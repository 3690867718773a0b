import fc from "fast-check";
import { mean } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom, randomNormal } from "../../src/base/random.ts";
import { fitLogistic, predictLogistic } from "../../src/stats/logistic.ts";
import { type Cut, rank } from "../../src/stats/ranking.ts";
import {
  bestThreshold,
  lengthMatchedAuc,
  prepareLengthMatchedAuc,
  rocAuc,
  rocCurve,
  scoresOf,
  vdScore,
} from "../../src/stats/scores.ts";
import { countTerms, tfIdf } from "../../src/stats/sparse.ts";
import reference from "./fixtures/reference.json" with { type: "json" };

describe("agreement with scikit-learn", () => {
  const { labels, scores } = reference;

  test.each(Object.entries(reference.expected))("%s, with tied scores", (name, value) => {
    expect(scoresOf(labels, scores, 0.5)).toHaveProperty(name, expect.closeTo(value, 12));
  });

  test("weighted AUC and the ROC curve", () => {
    expect(rocAuc(labels, scores, reference.weights)).toBeCloseTo(reference.weightedAuc, 12);
    expect(rocCurve(labels, scores)).toEqual(reference.roc);
  });

  test("logistic regression on TF-IDF", () => {
    const features = tfIdf(countTerms(reference.documents, 10));
    expect([...predictLogistic(fitLogistic(features, labels), features)]).toEqual(
      reference.probabilities.map((probability) => expect.closeTo(probability, 2)),
    );
  });
});

test("logistic regression learns only from the rows given, and copes with one class", () => {
  const features = countTerms([[0], [1], [2], [2]], 3);
  const { weights } = fitLogistic(features, [1, 0, 1, 1], { rows: [0, 1] });
  expect([...weights].map(Math.sign)).toEqual([1, -1, 0]);
  expect(Math.max(...predictLogistic(fitLogistic(features, [0, 0, 0, 0]), features))).toBeLessThan(0.5);
});

test("what cannot be computed is null, but precision, F1 and MCC are 0", () => {
  const empty = { precision: 0, f1: 0, mcc: 0, recall: null, auc: null, prAuc: null };
  expect(scoresOf([], [], 0.5)).toMatchObject({ ...empty, samples: 0, accuracy: null });
  expect(scoresOf([0, 0], [0.1, 0.2], 0.5)).toMatchObject({ ...empty, accuracy: 1 });
  expect(vdScore([1], [1])).toBeNull();
  expect(rocCurve([1], [1])).toEqual([]);
});

test("a thinned ROC curve keeps its ends", () => {
  const curve = rocCurve(
    range(999).map((i) => i % 2),
    range(999),
    20,
  );
  expect([curve.length, curve[0], curve.at(-1)]).toEqual([20, [0, 0], [1, 1]]);
});

test("VD-S allows one false alarm in 200", () => {
  const labels = [1, 1, 1, 1, ...range(200).fill(0)];
  expect(vdScore(labels, [500, 198.5, 198, 3, ...range(200)])).toBe(0.5);
  expect(vdScore([0, 1], [1, 0])).toBe(1);
});

describe("the threshold", () => {
  test("falls midway between classes that separate", () => {
    expect(bestThreshold([0, 0, 1], [1, 2, 4])).toBe(3);
  });

  test("is 0.5 when there is nothing to choose", () => {
    expect([bestThreshold([], []), bestThreshold([1, 1], [1, 2]), bestThreshold([0, 1], [7, 7])]).toEqual([
      0.5, 0.5, 0.5,
    ]);
  });

  test("is much nearer the true optimum of a flat curve than the curve's highest point is", () => {
    const labels = range(1000).map((i) => i % 2);
    const errors = range(20).map((seed) => {
      const random = createRandom(seed);
      const scores = labels.map((label) => 0.7 * label + randomNormal(random));
      const { cuts } = rank(labels, scores);
      // With equal classes, MCC is proportional to this.
      const mcc = ({ truePositives: tp, falsePositives: fp }: Cut) =>
        (tp - fp) / Math.sqrt((tp + fp) * (1000 - tp - fp));
      const highest = cuts.reduce((a, b) => (mcc(b) > mcc(a) ? b : a));
      return [bestThreshold(labels, scores), highest.score].map((threshold) => Math.abs(threshold - 0.35));
    });
    expect(mean(errors.map(([ours]) => ours))).toBeLessThan(mean(errors.map(([, highest]) => highest)) / 2);
  });
});

describe("length-matched AUC", () => {
  test("gives length itself 0.5, however the samples are weighted", () => {
    const samples = fc.array(fc.tuple(fc.nat(1), fc.integer({ min: 40, max: 80 }), fc.nat(3)), { size: "medium" });
    fc.assert(
      fc.property(samples, (rows) => {
        const [labels, lengths, weights] = range(3).map((column) => rows.map((row) => row[column]));
        expect(prepareLengthMatchedAuc(labels, lengths, lengths)(weights) ?? 0.5).toBeCloseTo(0.5, 12);
      }),
    );
  });

  test("compares only like lengths, and counts only weighted samples", () => {
    const auc = prepareLengthMatchedAuc([1, 0, 1, 0], [2, 1, 3, 4], [10, 10, 90, 90]);
    expect([auc(), auc([1, 1, 0, 1]), auc([1, 1, 3, 1]), auc([1, 0, 0, 1])]).toEqual([0.5, 1, 0.25, null]);
    expect(lengthMatchedAuc([1, 1], [1, 2], [5, 5])).toBeNull();
  });

  test("recovers the skill of a detector that also uses length", () => {
    const random = createRandom(1);
    const labels = range(6000).map((i) => Number(i % 5 === 0));
    const lengths = labels.map((label) => Math.round(Math.exp(5 + label + randomNormal(random))));
    const scores = labels.map((label, i) => Math.log(lengths[i]) + label + randomNormal(random));
    expect(rocAuc(labels, scores)).toBeGreaterThan(0.82);
    // Φ(1 / √2)
    expect(Math.abs((lengthMatchedAuc(labels, scores, lengths) ?? 0) - 0.76)).toBeLessThan(0.025);
  });
});
