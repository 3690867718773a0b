/**
 * Statement graphs as a network's inputs. A batch is one graph, the disjoint union of its members, so none is padded.
 * B counts graphs, N nodes, K kinds of statement and T types of edge.
 */

import { range } from "../base/collections.ts";
import { edgeKinds, statementKinds } from "../code/analysis.ts";
import type { PackedGraph, Subset, WordIds } from "../datasets/corpus.ts";
import type { Feed, Feeds } from "../nn/runtime.ts";
import { type Vocabulary, vocabularyLookup } from "./vocabulary.ts";

export interface GraphExample extends PackedGraph {
  /** From the graph's word ids to the vocabulary's. */
  lookup: Int32Array;
}

const statementEnds = new Set([";", "{", "}"]);

/** For text that gave no graph: its tokens, cut after each `;`, `{` and `}`, with control flowing straight through. */
function straightLine(tokens: WordIds, words: readonly string[]): PackedGraph {
  const cuts = range(tokens.length).filter((i) => i > 0 && statementEnds.has(words[tokens[i - 1]]));
  return {
    kinds: new Uint8Array(cuts.length + 1).fill(statementKinds.indexOf("unparsed")),
    statements: { words: tokens, offsets: Uint32Array.from([0, ...cuts, tokens.length]) },
    edges: Uint32Array.from(cuts.flatMap((_, node) => [node, node + 1, edgeKinds.indexOf("flow")])),
  };
}

export function graphExamples(vocabulary: Vocabulary, { words, entries }: Subset): GraphExample[] {
  const lookup = vocabularyLookup(vocabulary, words);
  return entries.map(({ graph, tokens }) => ({
    ...(graph ?? straightLine(tokens, words)),
    lookup,
  }));
}

function total(graphs: GraphExample[], countOf: (graph: GraphExample) => number): number {
  return graphs.reduce((sum, graph) => sum + countOf(graph), 0);
}

function indexFeed(data: Int32Array): Feed {
  return { data, shape: [data.length] };
}

/** `words` lists every node's words, `nodeOfWord` says whose each is, and `lengths` [N, 1] counts each node's. */
function textFeeds(graphs: GraphExample[], nodeCount: number): Feeds {
  const words = new Int32Array(total(graphs, (graph) => graph.statements.words.length));
  const nodeOfWord = new Int32Array(words.length);
  const lengths = new Float32Array(nodeCount);
  let node = 0;
  let token = 0;
  for (const { statements, kinds, lookup } of graphs) {
    const { offsets } = statements;
    for (let run = 0; run < kinds.length; run++, node++) {
      lengths[node] = Math.max(1, offsets[run + 1] - offsets[run]);
      for (let i = offsets[run]; i < offsets[run + 1]; i++, token++) {
        words[token] = lookup[statements.words[i]];
        nodeOfWord[token] = node;
      }
    }
  }
  return {
    words: indexFeed(words),
    nodeOfWord: indexFeed(nodeOfWord),
    lengths: { data: lengths, shape: [nodeCount, 1] },
  };
}

/**
 * Beside the text: `kinds` [N, K] is one-hot; an edge u → v of type t has u · T + t, its row of the messages, in
 * `sources` and v in `targets`; `graphOfNode` says whose each node is, and `sizes` [B, 1] counts each graph's.
 */
export function graphFeeds(graphs: GraphExample[]): Feeds {
  const nodeCount = total(graphs, (graph) => graph.kinds.length);
  const kinds = new Float32Array(nodeCount * statementKinds.length);
  const graphOfNode = new Int32Array(nodeCount);
  const sources = new Int32Array(total(graphs, (graph) => graph.edges.length / 3));
  const targets = new Int32Array(sources.length);
  let node = 0;
  let edge = 0;
  for (const [row, graph] of graphs.entries()) {
    for (let i = 0; i < graph.edges.length; i += 3, edge++) {
      sources[edge] = (node + graph.edges[i]) * edgeKinds.length + graph.edges[i + 2];
      targets[edge] = node + graph.edges[i + 1];
    }
    for (let i = 0; i < graph.kinds.length; i++, node++) {
      kinds[node * statementKinds.length + graph.kinds[i]] = 1;
      graphOfNode[node] = row;
    }
  }
  return {
    kinds: { data: kinds, shape: [nodeCount, statementKinds.length] },
    sizes: { data: Float32Array.from(graphs, (graph) => graph.kinds.length), shape: [graphs.length, 1] },
    sources: indexFeed(sources),
    targets: indexFeed(targets),
    graphOfNode: indexFeed(graphOfNode),
    ...textFeeds(graphs, nodeCount),
  };
}
