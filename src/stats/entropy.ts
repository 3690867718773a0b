/** Mean relative entropy between samples' word frequencies, over all pairs, in time linear in the text. */

import { dot, rowsByLabel } from "./distances.ts";
import type { Numbers } from "./ranking.ts";
import type { SparseMatrix } from "./sparse.ts";

/** In nats. Both are null unless both classes are present. */
export interface Entropy {
  /** Mean between a vulnerable sample and a safe one, over both directions. */
  enInter: number | null;
  /** The sum of the two classes' means within themselves. */
  enIntra: number | null;
}

/** Means over one class of p_k, of ln p_k, and of Σ_k p_k ln p_k. */
interface Moments {
  p: Float64Array;
  logP: Float64Array;
  pLogP: number;
}

/** p_k = (count_k + 1 / V) / (length + 1): one more word, spread evenly over the vocabulary of V. */
function momentsOf({ columns, offsets, indices, values }: SparseMatrix, rows: number[]): Moments {
  const p = new Float64Array(columns);
  const logP = new Float64Array(columns);
  let [floors, logFloors, pLogP] = [0, 0, 0];
  for (const row of rows) {
    const total = values.subarray(offsets[row], offsets[row + 1]).reduce((sum, count) => sum + count, 1);
    // Every absent word has this same probability, so only the present ones are visited.
    const floor = 1 / (columns * total);
    const logFloor = Math.log(floor);
    floors += floor;
    logFloors += logFloor;
    pLogP += (columns - (offsets[row + 1] - offsets[row])) * floor * logFloor;
    for (let k = offsets[row]; k < offsets[row + 1]; k++) {
      const probability = floor + values[k] / total;
      const logProbability = Math.log(probability);
      p[indices[k]] += probability - floor;
      logP[indices[k]] += logProbability - logFloor;
      pLogP += probability * logProbability;
    }
  }
  return {
    p: p.map((sum) => (sum + floors) / rows.length),
    logP: logP.map((sum) => (sum + logFloors) / rows.length),
    pLogP: pLogP / rows.length,
  };
}

/** mean_ij KL(p_i ‖ q_j) = mean_i Σ_k p_ik ln p_ik − Σ_k (mean_i p_ik)(mean_j ln q_jk) */
function meanDivergence(from: Moments, to: Moments): number {
  return Math.max(0, from.pLogP - dot(from.p, to.logP));
}

/** `counts` has a row per sample and a column per word. A sample is paired with itself too. */
export function classEntropy(counts: SparseMatrix, labels: Numbers): Entropy {
  const classes = rowsByLabel(labels);
  if (classes.some((rows) => rows.length === 0)) return { enInter: null, enIntra: null };
  const [safe, vulnerable] = classes.map((rows) => momentsOf(counts, rows));
  return {
    enInter: (meanDivergence(safe, vulnerable) + meanDivergence(vulnerable, safe)) / 2,
    enIntra: meanDivergence(safe, safe) + meanDivergence(vulnerable, vulnerable),
  };
}
