import { describe, expect, it } from "vitest";
import { range } from "../../src/base/collections.ts";
import { factorHypotheses, verdictOf } from "../../src/study/claims.ts";
import { simulatedVerdicts } from "./simulation.ts";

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
  it.each([
    { datasets: 1, seeds: 3, seedNoise: 1 },
    { datasets: 1, seeds: 3, seedNoise: 0 },
    { datasets: 3, seeds: 3, seedNoise: 0.3 },
    { datasets: 3, seeds: 1, seedNoise: 0.3 },
    { datasets: 1, seeds: 2, seedNoise: 0.5 },
  ])("with no effect, at most 5% decide any: %j", (design) => {
    const fooled = range(40).filter((run) =>
      simulatedVerdicts(run, design).some((v) => /supported|contradicted/.test(v)),
    );
    expect(fooled.length).toBeLessThanOrEqual(2);
  });

  it("find a planted effect with its sign", () => {
    const [helps, harms] = simulatedVerdicts(1, { datasets: 3, seeds: 5, seedNoise: 0.05, planted: 3 });
    expect([helps, harms]).toEqual(["supported", "contradicted"]);
  });
});
