/** Nearest neighbours by Euclidean distance. */

import type { Matrix } from "../../base/matrix.ts";
import { arrange, buildKdTree, type KdTree } from "./kd-tree.ts";

/** Both are [points, k], each row in no particular order. A point is not its own neighbour. */
export interface Neighbours {
  k: number;
  indices: Uint32Array;
  squaredDistances: Float64Array;
}

const leafSize = 24;

/** Each node's bounding box, as [nodes, dimensions, low and high]. */
function boundingBoxes({ starts, ends }: KdTree, points: Float64Array, dimensions: number): Float64Array {
  const boxes = new Float64Array(starts.length * dimensions * 2);
  for (let node = 0, slot = 0; node < starts.length; node++) {
    for (let d = 0; d < dimensions; d++) {
      let low = Number.POSITIVE_INFINITY;
      let high = Number.NEGATIVE_INFINITY;
      for (let i = starts[node]; i < ends[node]; i++) {
        low = Math.min(low, points[i * dimensions + d]);
        high = Math.max(high, points[i * dimensions + d]);
      }
      boxes[slot++] = low;
      boxes[slot++] = high;
    }
  }
  return boxes;
}

/** Puts a candidate in place of the farthest in the max-heap that fills row `row`. */
function replaceFarthest(
  { k, indices, squaredDistances }: Neighbours,
  row: number,
  index: number,
  distance: number,
): void {
  const root = row * k;
  let slot = 0;
  for (let child = 1; child < k; child = 2 * slot + 1) {
    if (child + 1 < k) child += +(squaredDistances[root + child + 1] > squaredDistances[root + child]);
    if (squaredDistances[root + child] <= distance) break;
    squaredDistances[root + slot] = squaredDistances[root + child];
    indices[root + slot] = indices[root + child];
    slot = child;
  }
  squaredDistances[root + slot] = distance;
  indices[root + slot] = index;
}

/**
 * Needs k < rows. A node is skipped unless its box is `slack` times nearer, in squared distance, than the farthest
 * neighbour so far. A slack of 1 is exact.
 */
export function nearestNeighbours(matrix: Matrix, k: number, slack: number): Neighbours {
  const { rows, columns: dimensions } = matrix;
  const original = Float64Array.from(matrix.data);
  const tree = buildKdTree(original, dimensions, leafSize);
  const { order, starts, ends, seconds } = tree;
  const points = arrange(original, tree);
  const boxes = boundingBoxes(tree, points, dimensions);
  const squaredDistances = new Float64Array(rows * k).fill(Number.POSITIVE_INFINITY);
  const neighbours = { k, indices: new Uint32Array(rows * k), squaredDistances };

  function boxDistance(query: number, node: number): number {
    let sum = 0;
    for (let d = 0, slot = node * dimensions * 2; d < dimensions; d++, slot += 2) {
      const value = points[query * dimensions + d];
      const below = boxes[slot] - value;
      const above = value - boxes[slot + 1];
      // Twice max(0, below, above), without a branch.
      const gap = below + Math.abs(below) + above + Math.abs(above);
      sum += gap * gap;
    }
    return sum / 4;
  }

  function scanLeaf(query: number, node: number): void {
    const row = order[query];
    for (let i = starts[node], end = ends[node]; i < end; i++) {
      let sum = 0;
      for (let a = query * dimensions, b = i * dimensions, stop = a + dimensions; a < stop; a++, b++) {
        const difference = points[a] - points[b];
        sum += difference * difference;
      }
      if (sum < squaredDistances[row * k] && i !== query) replaceFarthest(neighbours, row, order[i], sum);
    }
  }

  function search(query: number, node: number): void {
    const second = seconds[node];
    if (second === 0) {
      scanLeaf(query, node);
      return;
    }
    const farthest = order[query] * k;
    const toFirst = slack * boxDistance(query, node + 1);
    const toSecond = slack * boxDistance(query, second);
    const firstIsNearer = toFirst <= toSecond;
    if (Math.min(toFirst, toSecond) < squaredDistances[farthest]) search(query, firstIsNearer ? node + 1 : second);
    if (Math.max(toFirst, toSecond) < squaredDistances[farthest]) search(query, firstIsNearer ? second : node + 1);
  }

  for (let query = 0; query < rows; query++) search(query, 0);
  return neighbours;
}
