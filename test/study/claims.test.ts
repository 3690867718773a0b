import { describe, expect, it } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom, randomNormal } from "../../src/base/random.ts";
import { drawGroups, resample } from "../../src/stats/paired-effect.ts";
import { prepareAuc } from "../../src/stats/ranking.ts";
import { decide, factorHypotheses, granularityHypothesis, verdictOf } from "../../src/study/claims.ts";

it.each([
  [[0.001, 0.2], "supported"],
  [[-0.2, -0.001], "contradicted"],
  [[-0.01, 0.01], "negligible"],
  [[-0.005, 0.011], "inconclusive"],
  [null, "inconclusive"],
])("calls the interval %j %s", (interval, verdict) => {
  expect(verdictOf(interval)).toBe(verdict);
});

it("takes each direction from the paper's abstract", () => {
  const favoured = Object.fromEntries(factorHypotheses.map(({ id, favours }) => [id, favours]));
  expect(favoured).toMatchObject({
    "separation-own": "high",
    "separation-outside": "low",
    "spread-own": "low",
    "spread-outside": "high",
    "cyclomatic-own": "low",
    "cyclomatic-outside": "high",
  });
});

describe("simulated studies of 15 claims", () => {
  const samples = 40;
  const labels = range(samples).map((i) => i % 2);
  const groups = range(samples).map((i) => i >> 1);
  const draws = drawGroups(samples / 2, "test");

  /** A model's skill varies by seed. Each arm also has quirks on the test samples, which no seed averages away. */
  function verdicts(run, { datasets, seeds, seedNoise, planted = 0 }) {
    const random = createRandom(run, datasets, seeds);
    const cases = [granularityHypothesis, ...factorHypotheses].map((hypothesis, claim) => {
      const evidence = range(datasets).flatMap((dataset) => {
        const quirks = [0, 1].map(() => labels.map(() => randomNormal(random)));
        const arm = (side, gain) => {
          const skill = 0.5 + gain + (dataset + 1) * seedNoise * randomNormal(random);
          const scores = labels.map((label, i) => label * skill + quirks[side][i] + 0.3 * randomNormal(random));
          return resample(prepareAuc(labels, scores), groups, draws);
        };
        const gain = [planted, -planted][claim] ?? 0;
        return range(seeds).map((seed) => ({
          dataset: `${dataset}`,
          detector: "d",
          seed,
          first: arm(0, gain),
          second: arm(1, 0),
        }));
      });
      return { hypothesis, evidence, lack: "" };
    });
    return decide(cases).map(({ verdict }) => verdict);
  }

  it.each([
    { datasets: 1, seeds: 3, seedNoise: 1 },
    { datasets: 1, seeds: 3, seedNoise: 0 },
    { datasets: 3, seeds: 3, seedNoise: 0.3 },
    { datasets: 3, seeds: 1, seedNoise: 0.3 },
  ])("with no effect, at most 5% decide any: %j", (design) => {
    const fooled = range(40).filter((run) => verdicts(run, design).some((v) => /supported|contradicted/.test(v)));
    expect(fooled.length).toBeLessThanOrEqual(2);
  });

  it("find a planted effect with its sign", () => {
    const [helps, harms] = verdicts(1, { datasets: 3, seeds: 5, seedNoise: 0.05, planted: 3 });
    expect([helps, harms]).toEqual(["supported", "contradicted"]);
  });
});
