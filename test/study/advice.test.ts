import { expect, it } from "vitest";
import { adviseOnDatasets } from "../../src/study/advice.ts";
import { associate } from "../../src/study/associations.ts";
import { summarise } from "../../src/study/summaries.ts";

const aucs = {
  easy: { own: [0.95, 0.96, 0.97], outside: [0.5, 0.51, 0.52] },
  middling: { own: [0.7, 0.71, 0.73], outside: [0.56, 0.62, 0.53] },
  hard: { own: [0.6, 0.61, 0.62], outside: [0.6, 0.59, 0.61] },
};

const runs = Object.entries(aucs).flatMap(([trainedOn, tests]) =>
  Object.entries(tests).flatMap(([test, values]) =>
    values.map((auc, seed) => {
      const scoresAt = (auc) => ({
        samples: 10,
        accuracy: 1,
        precision: 1,
        recall: 1,
        f1: 1,
        mcc: 1,
        prAuc: 1,
        auc,
        lengthMatchedAuc: auc,
      });
      const baselines = { "bag-of-tokens": scoresAt(0.65) };
      return {
        variant: "strict",
        trainedOn,
        test,
        detector: "reveal",
        seed,
        scores: scoresAt(auc),
        baselines,
        flags: [],
        trainingSamples: 5,
      };
    }),
  ),
);

const summaries = summarise(
  runs.map((run) => ({
    run,
    roc: [
      [0, 0],
      [0.25, 0.5 + run.seed / 4],
      [1, 1],
    ],
  })),
);

it("averages over seeds, curves included, and flags a mean that a baseline beats", () => {
  expect(summaries).toHaveLength(6);
  expect(summaries[0].scores.auc.mean).toBeCloseTo(0.96, 12);
  expect(summaries[0].roc).toContainEqual([0.25, 0.75]);
  expect(summaries.map(({ flags }) => flags.length)).toEqual([0, 1, 0, 1, 1, 1]);
});

it("recommends by the measurements, and says how firm each choice is", () => {
  expect(adviseOnDatasets(runs)).toEqual([
    {
      representation: "ggnn",
      detectors: ["reveal"],
      feasibility: { dataset: "easy", reason: expect.stringMatching(/0\.960.*middling.*lead holds/) },
      realWorld: {
        dataset: "hard",
        reason: expect.stringMatching(/0\.600.*within the noise.*bag of tokens does as well/),
      },
    },
  ]);
});

it("correlates each characteristic with the results, and says how little three datasets show", () => {
  const datasets = Object.keys(aucs).map((name, i) => ({
    name,
    counts: { kept: 100, vulnerable: 50 },
    features: { avgCyclomatic: 2 + i },
    similarity: [],
    entropy: {},
  }));
  const { rows, caveat } = associate(datasets, summaries);
  const rhos = (name) =>
    rows.filter((row) => row.characteristic === name && row.detector === "all").map(({ rho }) => rho);
  expect(rhos("AvgCyclomatic")).toEqual([expect.closeTo(-1), expect.closeTo(1)]);
  expect(rhos("Samples")).toEqual([null, null]);
  expect(caveat).toMatch(/almost nothing.*33%/);
});
