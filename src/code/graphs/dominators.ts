/** Dominators and their frontiers. On a reversed graph these are post-dominators and control dependence. */

import { digraph, type EdgeList, filled } from "./digraph.ts";

function depthFirst(size: number, edges: EdgeList, root: number): { order: number[]; parents: number[] } {
  const { offsets, targets } = digraph(size, edges.from, edges.to);
  const order: number[] = [];
  const parents = filled(size, -1);
  const seen = filled(size, 0);
  const stack = [root];
  while (stack.length > 0) {
    const vertex = stack.pop() as number;
    if (seen[vertex]) continue;
    seen[vertex] = 1;
    order.push(vertex);
    for (let i = offsets[vertex]; i < offsets[vertex + 1]; i++) {
      if (seen[targets[i]]) continue;
      parents[targets[i]] = vertex;
      stack.push(targets[i]);
    }
  }
  return { order, parents };
}

/**
 * Each vertex's immediate dominator; −1 for the root and for what it does not reach. Lengauer and Tarjan's algorithm
 * with path compression, O(E log V): the simpler iterative one is quadratic on a long run of early returns.
 */
export function immediateDominators(size: number, edges: EdgeList, root: number): number[] {
  const { order, parents } = depthFirst(size, edges, root);
  const { offsets, targets: predecessors } = digraph(size, edges.to, edges.from);
  const semi = filled(size, size);
  const least = filled(size, 0);
  for (let rank = 0; rank < order.length; rank++) {
    semi[order[rank]] = rank;
    least[order[rank]] = order[rank];
  }
  const ancestors = filled(size, -1);
  const path: number[] = [];

  /** The vertex with the earliest semidominator on the path above `vertex` in the forest linked so far. */
  const evaluate = (vertex: number): number => {
    for (let v = vertex; ancestors[v] >= 0 && ancestors[ancestors[v]] >= 0; v = ancestors[v]) path.push(v);
    while (path.length > 0) {
      const v = path.pop() as number;
      if (semi[least[ancestors[v]]] < semi[least[v]]) least[v] = least[ancestors[v]];
      ancestors[v] = ancestors[ancestors[v]];
    }
    return least[vertex];
  };

  const dominators = filled(size, -1);
  const bucketHeads = filled(size, -1);
  const bucketLinks = filled(size, -1);
  for (let rank = order.length - 1; rank > 0; rank--) {
    const vertex = order[rank];
    for (let i = offsets[vertex]; i < offsets[vertex + 1]; i++) {
      if (semi[predecessors[i]] < size) semi[vertex] = Math.min(semi[vertex], semi[evaluate(predecessors[i])]);
    }
    const semidominator = order[semi[vertex]];
    bucketLinks[vertex] = bucketHeads[semidominator];
    bucketHeads[semidominator] = vertex;
    const parent = parents[vertex];
    ancestors[vertex] = parent;
    for (let v = bucketHeads[parent]; v >= 0; v = bucketLinks[v]) {
      const best = evaluate(v);
      dominators[v] = semi[best] < semi[v] ? best : parent;
    }
    bucketHeads[parent] = -1;
  }
  for (const vertex of order) {
    if (vertex !== root && dominators[vertex] !== order[semi[vertex]])
      dominators[vertex] = dominators[dominators[vertex]];
  }
  return dominators;
}

/** The target of edge `edges[i]` is in the dominance frontier of `vertices[i]`. */
export interface Frontiers {
  vertices: number[];
  edges: number[];
  /** Whether some vertex's frontier was cut at the limit. */
  cut: boolean;
}

/** Dominance frontiers, by walking up the dominator tree from the source of each edge. The root must reach all. */
export function dominanceFrontiers(edges: EdgeList, dominators: number[], limit = Infinity): Frontiers {
  const size = dominators.length;
  const edgeIds = edges.to.map((_, edge) => edge);
  const frontiers: Frontiers = { vertices: [], edges: [], cut: false };
  const lastJoin = filled(size, -1);
  const counts = filled(size, 0);
  for (const edge of digraph(size, edges.to, edgeIds).targets) {
    const join = edges.to[edge];
    for (let v = edges.from[edge]; v !== dominators[join] && lastJoin[v] !== join; v = dominators[v]) {
      if (counts[v]++ >= limit) {
        frontiers.cut = true;
        break;
      }
      lastJoin[v] = join;
      frontiers.vertices.push(v);
      frontiers.edges.push(edge);
    }
  }
  return frontiers;
}
