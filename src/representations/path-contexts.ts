/**
 * code2vec's path contexts (Alon et al., 2019): two leaves of a syntax tree and the path between them.
 *
 * A function has many more contexts than a network reads. code2vec draws them at random, and its C port takes the
 * first 200 and so loses late code. Here every leaf gives its nearest context, then its second nearest, and so on, and
 * a round that would overrun the budget takes evenly spaced leaves. No pair is visited that is not kept.
 */

import type { PackedTree } from "../datasets/corpus.ts";

/** Edges in a path. */
const maxLength = 8;
/** Distance between the two children of a path's top node. */
const maxWidth = 2;

/** Context i runs from node starts[i] to node ends[i]. They are in source order of start, then of end. */
export interface PathContexts {
  starts: Uint32Array;
  ends: Uint32Array;
}

interface Outline {
  parents: Int32Array;
  depths: Uint32Array;
  /** The subtree of node v is nodes v .. stops[v] − 1. */
  stops: Uint32Array;
  leaves: number[];
}

function outlineOf(parents: Int32Array): Outline {
  const depths = new Uint32Array(parents.length);
  const stops = new Uint32Array(parents.length);
  const leaves: number[] = [];
  for (let node = 0; node < parents.length; node++) {
    if (node > 0) depths[node] = depths[parents[node]] + 1;
    if (parents[node + 1] !== node) leaves.push(node);
  }
  for (let node = parents.length - 1; node >= 0; node--) {
    stops[node] ||= node + 1;
    if (node > 0) stops[parents[node]] ||= stops[node];
  }
  return { parents, depths, stops, leaves };
}

/** The first leaf past node `after` that a path from `start` may reach, or −1. */
function nextEnd({ parents, depths, stops }: Outline, start: number, after: number): number {
  for (let branch = start, up = 1; up < maxLength && branch > 0; branch = parents[branch], up++) {
    const top = parents[branch];
    const deepest = depths[top] + maxLength - up;
    let stop = stops[branch];
    for (let width = 0; width < maxWidth && stop < stops[top]; width++) stop = stops[stop];
    let node = Math.max(after + 1, stops[branch]);
    while (node < stop) {
      if (stops[node] === node + 1) return node;
      node = depths[node] < deepest ? node + 1 : stops[node];
    }
  }
  return -1;
}

function evenlySpaced<T>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);
}

export interface ContextBudget {
  contexts: number;
  /** Of the contexts that start at one leaf. */
  perLeaf: number;
}

/** At least one context: a tree with no legal path gives its first leaf paired with itself. */
export function pathContexts({ parents }: PackedTree, budget: ContextBudget): PathContexts {
  const outline = outlineOf(parents);
  const size = parents.length;
  const pairs: number[] = [];
  let reached = outline.leaves.map((leaf) => ({ start: leaf, end: leaf }));
  for (let round = 0; round < budget.perLeaf && reached.length > 0; round++) {
    reached = evenlySpaced(reached, budget.contexts - pairs.length).filter((context) => {
      context.end = nextEnd(outline, context.start, context.end);
      return context.end >= 0;
    });
    for (const { start, end } of reached) pairs.push(start * size + end);
  }
  if (pairs.length === 0) pairs.push(outline.leaves[0] * (size + 1));
  const sorted = new Float64Array(pairs).sort();
  const contexts = { starts: new Uint32Array(sorted.length), ends: new Uint32Array(sorted.length) };
  for (let i = 0; i < sorted.length; i++) {
    contexts.starts[i] = Math.floor(sorted[i] / size);
    contexts.ends[i] = sorted[i] % size;
  }
  return contexts;
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** A 32-bit hash of the words on the way up from leaf `start`, the top node's word, and those on the way down to `end`. */
export function pathHash({ words, parents }: PackedTree, start: number, end: number): number {
  // In preorder, the top node is the first ancestor of `end` that does not come after `start`.
  let hash = 0x7f4a7c15;
  let top = parents[end];
  for (; top > start; top = parents[top]) hash = mix(hash, 3 * words[top]);
  for (let node = parents[start]; node > top; node = parents[node]) hash = mix(hash, 3 * words[node] + 1);
  return mix(hash, top < 0 ? 0 : 3 * words[top] + 2) | 0;
}
