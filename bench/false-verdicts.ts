/**
 * How often a study with no effect supports or contradicts any of its 15 claims.
 * Usage: tsx bench/false-verdicts.ts [STUDIES]
 */

import { range } from "#dist/base/collections.js";
import { simulatedVerdicts } from "../test/study/simulation.ts";

const studies = Number(process.argv[2] ?? 400);
const designs = [
  { datasets: 1, seeds: 2, seedNoise: 0.5 },
  { datasets: 1, seeds: 3, seedNoise: 0 },
  { datasets: 1, seeds: 3, seedNoise: 1 },
  { datasets: 3, seeds: 1, seedNoise: 0.3 },
  { datasets: 3, seeds: 3, seedNoise: 0.3 },
];

console.table(
  designs.map((design) => {
    const fooled = range(studies).filter((run) =>
      simulatedVerdicts(run, design).some((verdict) => /supported|contradicted/.test(verdict)),
    );
    return { ...design, studies, fooled: fooled.length / studies };
  }),
);
