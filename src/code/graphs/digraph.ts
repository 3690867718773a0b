/** Directed graphs over the vertices 0 … n − 1. */

/** The neighbours of v are targets[offsets[v] .. offsets[v + 1]), in the order in which their edges were given. */
export interface Digraph {
  size: number;
  offsets: number[];
  targets: number[];
}

/** Edge i runs from from[i] to to[i]. */
export interface EdgeList {
  from: number[];
  to: number[];
}

export function addEdge(edges: EdgeList, from: number, to: number): void {
  edges.from.push(from);
  edges.to.push(to);
}

/** Most functions are small, and a small plain array is several times cheaper to make than a typed one. */
export function filled(length: number, value: number): number[] {
  const array = new Array<number>(length);
  for (let i = 0; i < length; i++) array[i] = value;
  return array;
}

export function digraph(size: number, from: number[], to: number[]): Digraph {
  const offsets = filled(size + 1, 0);
  for (const vertex of from) offsets[vertex]++;
  for (let v = 0; v < size; v++) offsets[v + 1] += offsets[v];
  const targets = filled(to.length, 0);
  for (let i = to.length - 1; i >= 0; i--) targets[--offsets[from[i]]] = to[i];
  return { size, offsets, targets };
}

export function neighbours({ offsets, targets }: Digraph, vertex: number): number[] {
  return targets.slice(offsets[vertex], offsets[vertex + 1]);
}

/**
 * The seeds and all that they reach, breadth first, leaving out vertices whose mark equals `stamp` and giving the
 * others that mark. A new stamp clears the marks at no cost, so a search takes time only for what it finds.
 */
export function flood(graph: Digraph, seeds: readonly number[], marks: number[], stamp: number): number[] {
  const { offsets, targets } = graph;
  const found: number[] = [];
  for (const seed of seeds) {
    if (marks[seed] !== stamp) found.push(seed);
    marks[seed] = stamp;
  }
  for (let next = 0; next < found.length; next++) {
    const vertex = found[next];
    for (let i = offsets[vertex]; i < offsets[vertex + 1]; i++) {
      const target = targets[i];
      if (marks[target] === stamp) continue;
      marks[target] = stamp;
      found.push(target);
    }
  }
  return found;
}

/** Adds an edge from the root to each vertex that it does not yet reach, trying vertices in the given order. */
export function connectToRoot(size: number, edges: EdgeList, root: number, order: "ascending" | "descending"): void {
  const graph = digraph(size, edges.from, edges.to);
  const reached = filled(size, 0);
  flood(graph, [root], reached, 1);
  for (let i = 0; i < size; i++) {
    const vertex = order === "ascending" ? i : size - 1 - i;
    if (reached[vertex]) continue;
    addEdge(edges, root, vertex);
    flood(graph, [vertex], reached, 1);
  }
}
