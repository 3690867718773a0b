/** SMOTE (Chawla et al., 2002): new points of the rarer class, on segments between its neighbouring points. */

import { range } from "../base/collections.ts";
import { type Matrix, rowOf, selectRows, zeroMatrix } from "../base/matrix.ts";
import { draw, pick, type Random } from "../base/random.ts";

const neighbourCount = 5;
/** Past this many points of the rarer class, neighbours are sought among a random sample of this size. */
const maxCandidates = 4096;

export interface LabelledVectors {
  vectors: Matrix;
  labels: Uint8Array;
}

function squaredDistance({ data, columns }: Matrix, a: number, b: number, bound: number): number {
  let sum = 0;
  for (let k = 0; k < columns && sum < bound; k++) {
    const gap = data[a * columns + k] - data[b * columns + k];
    sum += gap * gap;
  }
  return sum;
}

/** A point with no other beside it is its own neighbour. */
function nearestRows(points: Matrix, row: number, candidates: number[]): number[] {
  const nearest: { row: number; distance: number }[] = [];
  for (const candidate of candidates) {
    const bound = nearest[neighbourCount - 1]?.distance ?? Number.POSITIVE_INFINITY;
    const distance = squaredDistance(points, row, candidate, bound);
    if (candidate === row || distance >= bound) continue;
    nearest.push({ row: candidate, distance });
    nearest.sort((a, b) => a.distance - b.distance).splice(neighbourCount);
  }
  return nearest.length > 0 ? nearest.map((neighbour) => neighbour.row) : [row];
}

/** The given points, then as many x + λ(x′ − x) as make the classes equal: λ is uniform, x′ one of x's five nearest. */
export function smote({ vectors, labels }: LabelledVectors, random: Random): LabelledVectors {
  const classes = [0, 1].map((label) => range(labels.length).filter((row) => labels[row] === label));
  const rarer = classes[1].length <= classes[0].length ? 1 : 0;
  const points = selectRows(vectors, classes[rarer]);
  const candidates = draw(random, range(points.rows), maxCandidates);
  const neighbours: number[][] = [];

  const balanced = zeroMatrix(2 * classes[1 - rarer].length, vectors.columns);
  balanced.data.set(vectors.data);
  const balancedLabels = new Uint8Array(balanced.rows).fill(rarer);
  balancedLabels.set(labels);
  const rows = range(points.rows);
  for (let made = vectors.rows; made < balanced.rows; made++) {
    const row = pick(random, rows);
    neighbours[row] ??= nearestRows(points, row, candidates);
    const [x, neighbour, lambda] = [rowOf(points, row), rowOf(points, pick(random, neighbours[row])), random()];
    rowOf(balanced, made).set(x.map((value, k) => value + lambda * (neighbour[k] - value)));
  }
  return { vectors: balanced, labels: balancedLabels };
}
