/** t-SNE to two dimensions (van der Maaten and Hinton, 2008), with the learning rate of Belkina et al. (2019). */

import type { Context } from "../../base/context.ts";
import { type Matrix, zeroMatrix } from "../../base/matrix.ts";
import { createRandom, randomNormal } from "../../base/random.ts";
import { rowSums, type SparseMatrix, selectEntries } from "../sparse.ts";
import { affinities } from "./affinities.ts";
import { nearestNeighbours } from "./neighbours.ts";
import { prepareRepulsion } from "./repulsion.ts";

const perplexity = 30;
const neighbourSlack = 3;
/** Weak attractions sit out the exaggeration: a force that is some steps old would make it unstable. */
const phases = [
  { steps: 125, exaggeration: 12, momentum: 0.8, withWeak: false },
  { steps: 400, exaggeration: 1, momentum: 0.9, withWeak: true },
];
const maxStepLength = 5;
/** The tree and the weak attractions are renewed once in this many steps. */
const stepsPerRound = 5;
const initialSpread = 1e-4;

/** Adds Σ_j p_ij w_ij (y_i − y_j), with w_ij = 1 / (1 + ‖y_i − y_j‖²). */
function attract(
  { rows, offsets, indices, values }: SparseMatrix,
  positions: Float64Array,
  forces: Float64Array,
): void {
  for (let i = 0; i < rows; i++) {
    const x = positions[2 * i];
    const y = positions[2 * i + 1];
    let fx = 0;
    let fy = 0;
    for (let k = offsets[i] | 0, end = offsets[i + 1] | 0; k < end; k++) {
      const j = indices[k] << 1;
      const dx = x - positions[j];
      const dy = y - positions[j + 1];
      const pull = values[k] / (1 + dx * dx + dy * dy);
      fx += pull * dx;
      fy += pull * dy;
      forces[j] -= pull * dx;
      forces[j + 1] -= pull * dy;
    }
    forces[2 * i] += fx;
    forces[2 * i + 1] += fy;
  }
}

/** An attraction is weak if it is under the mean of its row. Most are, but they sum to little. */
function splitByStrength(p: SparseMatrix): { strong: SparseMatrix; weak: SparseMatrix } {
  // The margin keeps a row of equal values, as identical points give, strong.
  const bounds = rowSums(p).map((sum, row) => (0.9 * sum) / (p.offsets[row + 1] - p.offsets[row]));
  return {
    strong: selectEntries(p, (value, row) => value >= bounds[row]),
    weak: selectEntries(p, (value, row) => value < bounds[row]),
  };
}

/** The first two columns, shrunk, with a little noise so that identical points can part. */
function initialPositions({ rows, columns, data }: Matrix, seed: number): Float64Array {
  const random = createRandom(seed, "t-SNE");
  const positions = Float64Array.from({ length: 2 * rows }, (_, i) => {
    const axis = i % 2;
    return axis < columns ? data[(i >> 1) * columns + axis] - data[axis] : 0;
  });
  const spread = Math.sqrt(positions.reduce((sum, value) => sum + value * value, 0) / rows) || 1;
  return positions.map((value) => initialSpread * (value / spread + 0.01 * randomNormal(random)));
}

/** Gradient descent with momentum. A coordinate's gain grows while its gradient keeps its sign. */
function createOptimiser(positions: Float64Array, rate: number, momentum: number): (gradient: Float64Array) => void {
  const velocity = new Float64Array(positions.length);
  const gains = new Float64Array(positions.length).fill(1);
  return (gradient) => {
    for (let i = 0; i < positions.length; i++) {
      // Arithmetic in place of a branch that no processor could predict.
      const steady = +(velocity[i] * gradient[i] < 0);
      const gain = 0.8 * gains[i] + 0.01 + steady * (0.2 * gains[i] + 0.19);
      let step = momentum * velocity[i] - rate * gain * gradient[i];
      if (Math.abs(step) > maxStepLength) step = Math.sign(step) * maxStepLength;
      gains[i] = gain;
      velocity[i] = step;
      positions[i] += step;
    }
  };
}

/**
 * Returns [rows, 2]. The layout starts from the first two columns, so pass principal components. If all rows are the
 * same, all land on the origin.
 */
export function tsne(matrix: Matrix, { seed, onProgress }: { seed: number } & Context): Matrix {
  const { rows, columns, data } = matrix;
  if (data.every((value, i) => value === data[i % columns])) return zeroMatrix(rows, 2);
  const k = Math.min(3 * perplexity, rows - 1);
  const p = affinities(nearestNeighbours(matrix, k, neighbourSlack), Math.max(1, k / 3));
  const { strong, weak } = splitByStrength(p);
  const positions = initialPositions(matrix, seed);
  const gradient = new Float64Array(2 * rows);
  const weakAttraction = new Float64Array(2 * rows);
  const repulsion = new Float64Array(2 * rows);
  const total = phases.reduce((sum, { steps }) => sum + steps, 0);
  let done = 0;
  for (const { steps, exaggeration, momentum, withWeak } of phases) {
    const descend = createOptimiser(positions, rows / exaggeration, momentum);
    for (let step = 0; step < steps; step += stepsPerRound) {
      const repel = prepareRepulsion(positions);
      if (withWeak) attract(weak, positions, weakAttraction.fill(0));
      for (let repeat = 0; repeat < stepsPerRound; repeat++) {
        gradient.set(weakAttraction);
        attract(strong, positions, gradient);
        repel(repulsion);
        for (let i = 0; i < gradient.length; i++) gradient[i] = exaggeration * gradient[i] - repulsion[i];
        descend(gradient);
      }
      done += stepsPerRound;
      onProgress?.({ stage: "t-SNE", done, total });
    }
  }
  return { rows, columns: 2, data: Float32Array.from(positions) };
}
