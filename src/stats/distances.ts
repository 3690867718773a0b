/**
 * Mean cosine distances, d(u, v) = 1 − cos(u, v), between and within the classes. With μ the mean of a class's unit
 * vectors, the mean over all pairs is 1 − μ_A·μ_B, so no pair is ever visited. A point is paired with itself too.
 */

import { range } from "../base/collections.ts";
import { type Matrix, rowOf } from "../base/matrix.ts";
import { draw, type Random } from "../base/random.ts";
import type { Numbers } from "./ranking.ts";

/** All are null unless both classes are present. */
export interface Distances {
  /** Mean distance from a vulnerable sample to a safe one. */
  dInter: number | null;
  /** The sum of the two classes' mean distances within themselves. */
  dIntra: number | null;
  /** 2·dInter − dIntra = ‖μ_A − μ_B‖² */
  separation: number | null;
}

export function dot(a: Numbers, b: Numbers): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Each row scaled to unit length. A zero row stays zero, which puts it at distance 1 from everything. */
export function unitRows(matrix: Matrix): Matrix {
  const units = { ...matrix, data: matrix.data.slice() };
  for (let row = 0; row < units.rows; row++) {
    const vector = rowOf(units, row);
    const length = Math.sqrt(dot(vector, vector)) || 1;
    for (let d = 0; d < vector.length; d++) vector[d] /= length;
  }
  return units;
}

export function meanOfRows({ columns, data }: Matrix, rows: readonly number[]): Float64Array {
  const sum = new Float64Array(columns);
  for (const row of rows) for (let d = 0, start = row * columns; d < columns; d++) sum[d] += data[start + d];
  return sum.map((value) => value / (rows.length || 1));
}

/** The rows of the safe samples and of the vulnerable ones: index it by label. */
export function rowsByLabel(labels: Numbers, rows: readonly number[] = range(labels.length)): [number[], number[]] {
  return [rows.filter((row) => labels[row] === 0), rows.filter((row) => labels[row] === 1)];
}

function squaredDistance(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, value, d) => sum + (value - b[d]) ** 2, 0);
}

/** `units` comes from `unitRows`. Measures the given rows (default: all). */
export function classDistances(units: Matrix, labels: Numbers, rows?: readonly number[]): Distances {
  const classes = rowsByLabel(labels, rows);
  if (classes.some((members) => members.length === 0)) return { dInter: null, dIntra: null, separation: null };
  const [safe, vulnerable] = classes.map((members) => meanOfRows(units, members));
  return {
    dInter: Math.max(0, 1 - dot(safe, vulnerable)),
    dIntra: Math.max(0, 2 - dot(safe, safe) - dot(vulnerable, vulnerable)),
    separation: squaredDistance(safe, vulnerable),
  };
}

/** How often shuffled labels separate the classes as well as the real ones: (1 + times) / (1 + permutations). */
export function separationPValue(units: Matrix, labels: Numbers, random: Random, permutations = 199): number | null {
  const [smaller] = rowsByLabel(labels).sort((a, b) => a.length - b.length);
  if (smaller.length === 0) return null;
  const all = range(units.rows);
  const centre = meanOfRows(units, all);
  // With the classes' sizes fixed, separation is proportional to one class's squared distance from the overall mean.
  const offset = (rows: number[]): number => squaredDistance(meanOfRows(units, rows), centre);
  const observed = offset(smaller) * (1 - 1e-9) - 1e-20;
  const asLarge = range(permutations).filter(() => offset(draw(random, all, smaller.length)) >= observed);
  return (1 + asLarge.length) / (1 + permutations);
}
