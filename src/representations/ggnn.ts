/**
 * The gated graph neural network (Li et al., 2016) over statement graphs, as ReVeal uses it.
 * B counts graphs and N nodes; H is the width of a state.
 */

import { edgeKinds, statementKinds } from "../code/analysis.ts";
import { div, sqrt } from "../nn/arithmetic.ts";
import { gather, segmentSum } from "../nn/indexing.ts";
import { dense, dropout, logitOf } from "../nn/layers.ts";
import type { Batching, Initialiser, Network, Scope } from "../nn/network.ts";
import { type Cell, cellStep, gru, inputTerms } from "../nn/recurrent.ts";
import { concat, pad, reshape } from "../nn/shapes.ts";
import { input, type Tensor, widthOf } from "../nn/tensor.ts";
import { type GraphExample, graphFeeds } from "./statement-graphs.ts";

export interface GgnnSizes {
  embedding: number;
  /** H: at least the embedding's width plus the number of statement kinds. */
  state: number;
  steps: number;
  dropout: number;
  /**
   * Pool words and nodes as sum / √count, which learns in a few epochs. The published mean of a node's words dilutes
   * each of them, and the published sum of a graph's nodes lets large graphs swamp the gradient.
   */
  damped: boolean;
}

/** Weighs nodes, edges and tokens by the memory that they take, so that a batch of large graphs is a small one. */
export const graphBatching: Batching<GraphExample> = {
  sizeOf: (graph) => 4 * graph.kinds.length + (graph.edges.length / 3 + graph.statements.words.length) / 4,
  feed: graphFeeds,
};

/** The size of the vocabulary, and its words' first vectors. */
export interface WordVectors {
  count: number;
  initialiser: Initialiser;
}

/** The update gate starts mostly shut, so that a node's own text outlasts the steps from the first. */
const cell: Cell = { ...gru, groups: { ...gru.groups, gates: [0, 2] } };

/** [N, H]: a node's kind, its words' pooled vectors, and zeros. */
function nodeVectors(scope: Scope, sizes: GgnnSizes, vectors: WordVectors): Tensor {
  const words = input("words", ["tokens"], "int32");
  const { rows, index } = scope.embedding("words", [vectors.count, sizes.embedding], vectors.initialiser, words);
  const lengths = input("lengths", ["nodes", 1]);
  const total = segmentSum(gather(rows, index), input("nodeOfWord", ["tokens"], "int32"), lengths);
  const text = div(total, sizes.damped ? sqrt(lengths) : lengths);
  const kinds = input("kinds", ["nodes", statementKinds.length]);
  const node = concat([kinds, dropout(scope, "text", text, sizes.dropout)]);
  return widthOf(node) < sizes.state ? pad(node, 0, sizes.state - widthOf(node)) : node;
}

/** [B, H]: the sum of a graph's states after each step of a_v = Σ (W_t h_u + b_t), h_v ← GRU(a_v, h_v). */
function graphVectors(scope: Scope, sizes: GgnnSizes, vectors: WordVectors): Tensor {
  const layer = { name: "update", cell, units: sizes.state };
  const [sources, targets] = ["sources", "targets"].map((name) => input(name, ["edges"], "int32"));
  let states = nodeVectors(scope, sizes, vectors);
  for (let step = 0; step < sizes.steps; step++) {
    const messages = dense(scope, "messages", states, edgeKinds.length * sizes.state);
    const received = segmentSum(gather(reshape(messages, ["messages", sizes.state]), sources), targets, states);
    [states] = cellStep(scope, layer, [states], inputTerms(scope, layer, received));
  }
  const nodeCounts = input("sizes", ["batch", 1]);
  const total = segmentSum(states, input("graphOfNode", ["nodes"], "int32"), nodeCounts);
  return sizes.damped ? div(total, sqrt(nodeCounts)) : total;
}

export interface GgnnNetwork extends Network<GraphExample> {
  forward: (scope: Scope) => { logit: Tensor; vector: Tensor };
}

/** The GGNN under one linear unit, through which it is trained. */
export function ggnnNetwork(sizes: GgnnSizes, vectors: WordVectors): GgnnNetwork {
  return {
    ...graphBatching,
    forward(scope) {
      const vector = graphVectors(scope, sizes, vectors);
      return { logit: logitOf(scope, "graph", vector), vector };
    },
  };
}
