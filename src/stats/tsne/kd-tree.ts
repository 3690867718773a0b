/** A k-d tree, which serves both the search for neighbours and the sum of repulsive forces. */

/** Nodes are in preorder: node 0 is the root, and an inner node's first child follows it. */
export interface KdTree {
  /** Node i holds the points order[starts[i] .. ends[i]). */
  order: Uint32Array;
  starts: number[];
  ends: number[];
  /** The second child, or 0 in a leaf. */
  seconds: number[];
}

/** Splits each node at the mean of its axis of greatest variance. `points` is [count, dimensions]. */
export function buildKdTree(points: Float64Array, dimensions: number, leafSize: number): KdTree {
  const order = new Uint32Array(points.length / dimensions);
  for (let i = 0; i < order.length; i++) order[i] = i;
  const tree: KdTree = { order, starts: [], ends: [], seconds: [] };

  function widestAxis(start: number, end: number): { axis: number; mean: number } {
    let widest = { axis: 0, mean: 0, variance: -1 };
    for (let axis = 0; axis < dimensions; axis++) {
      let sum = 0;
      let squares = 0;
      for (let i = start; i < end; i++) {
        const value = points[order[i] * dimensions + axis];
        sum += value;
        squares += value * value;
      }
      const mean = sum / (end - start);
      const variance = squares / (end - start) - mean * mean;
      if (variance > widest.variance) widest = { axis, mean, variance };
    }
    return widest;
  }

  function partition(start: number, end: number): number {
    const { axis, mean } = widestAxis(start, end);
    let middle = start;
    for (let i = start; i < end; i++) {
      const point = order[i];
      if (points[point * dimensions + axis] >= mean) continue;
      order[i] = order[middle];
      order[middle++] = point;
    }
    // Identical points cannot be told apart, so any halves will do.
    return middle === start || middle === end ? (start + end) >> 1 : middle;
  }

  function grow(start: number, end: number): number {
    const node = tree.starts.push(start) - 1;
    tree.ends.push(end);
    tree.seconds.push(0);
    if (end - start > leafSize) {
      const middle = partition(start, end);
      grow(start, middle);
      tree.seconds[node] = grow(middle, end);
    }
    return node;
  }

  grow(0, order.length);
  return tree;
}

/** Copies the points into the tree's order, where those of one node lie together. */
export function arrange(points: Float64Array, { order }: KdTree, into = new Float64Array(points.length)): Float64Array {
  const dimensions = points.length / order.length;
  for (let i = 0; i < order.length; i++) {
    for (let d = 0; d < dimensions; d++) into[i * dimensions + d] = points[order[i] * dimensions + d];
  }
  return into;
}
