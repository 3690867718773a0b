/** Studies of 15 claims whose scores are drawn at random. `planted` helps the first claim and harms the second. */

import { range } from "../../src/base/collections.ts";
import { createRandom, randomNormal } from "../../src/base/random.ts";
import { drawGroups, resample } from "../../src/stats/paired-effect.ts";
import { prepareAuc } from "../../src/stats/ranking.ts";
import { decide, factorHypotheses, granularityHypothesis } from "../../src/study/claims.ts";

const samples = 40;
const labels = range(samples).map((i) => i % 2);
const groups = range(samples).map((i) => i >> 1);
const draws = drawGroups(samples / 2, "test");

/** A model's skill varies by seed, more in some claims. Each arm also has quirks on the test samples, which no seed averages away. */
export function simulatedVerdicts(run, { datasets, seeds, seedNoise, planted = 0 }) {
  const random = createRandom(run, datasets, seeds);
  const cases = [granularityHypothesis, ...factorHypotheses].map((hypothesis, claim) => {
    const evidence = range(datasets).flatMap((dataset) => {
      const quirks = [0, 1].map(() => labels.map(() => randomNormal(random)));
      const arm = (side, gain) => {
        const skill = 0.5 + gain + (dataset + 1) * (claim % 7 < 2 ? 3 : 1) * seedNoise * randomNormal(random);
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
