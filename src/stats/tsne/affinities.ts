/** t-SNE's input probabilities: p_ij = (p_{j|i} + p_{i|j}) / 2n, over each point's nearest neighbours. */

import type { SparseMatrix } from "../sparse.ts";
import type { Neighbours } from "./neighbours.ts";

/** p_j ∝ exp(−β d_j²), with β such that the entropy is ln(perplexity), or as near as ties allow. */
function calibrate(squaredDistances: Float64Array, perplexity: number, p: Float64Array): void {
  const nearest = squaredDistances.reduce((a, b) => Math.min(a, b));
  const scale = squaredDistances.reduce((a, b) => a + (b - nearest), 0) / p.length || 1;
  let beta = 4;
  for (let step = 0; step < 50; step++) {
    let sum = 0;
    let first = 0;
    let second = 0;
    for (let j = 0; j < p.length; j++) {
      const energy = (beta * (squaredDistances[j] - nearest)) / scale;
      p[j] = Math.exp(-energy);
      sum += p[j];
      first += p[j] * energy;
      second += p[j] * energy * energy;
    }
    for (let j = 0; j < p.length; j++) p[j] /= sum;
    // Newton's method on ln β: the entropy falls at the rate of the energy's variance.
    const excess = Math.log(sum / perplexity) + first / sum;
    const variance = second / sum - (first / sum) ** 2;
    if (Math.abs(excess) < 1e-5 || variance < 1e-9) break;
    beta *= Math.exp(Math.max(-1, Math.min(1, excess / variance)));
  }
}

/** Each pair is stored once, in the row of either point, so the values sum to ½. */
export function affinities({ k, indices: near, squaredDistances }: Neighbours, perplexity: number): SparseMatrix {
  const rows = near.length / k;
  const conditional = new Float64Array(near.length);
  for (let start = 0; start < near.length; start += k) {
    calibrate(squaredDistances.subarray(start, start + k), perplexity, conditional.subarray(start, start + k));
  }
  const offsets = new Uint32Array(rows + 1);
  const indices = new Uint32Array(near.length);
  const values = new Float32Array(near.length);
  let size = 0;
  for (let i = 0; i < rows; i++) {
    for (let slot = i * k; slot < (i + 1) * k; slot++) {
      const j = near[slot];
      let back = j * k;
      while (back < (j + 1) * k && near[back] !== i) back++;
      const mutual = back < (j + 1) * k;
      if (mutual && j < i) continue;
      indices[size] = j;
      values[size++] = (conditional[slot] + (mutual ? conditional[back] : 0)) / (2 * rows);
    }
    offsets[i + 1] = size;
  }
  return { rows, columns: rows, offsets, indices: indices.subarray(0, size), values: values.subarray(0, size) };
}
