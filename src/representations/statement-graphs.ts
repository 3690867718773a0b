/**
 * Statement graphs as a network's inputs. A batch is one graph, the disjoint union of its members, so none is padded.
 * B counts graphs, N nodes, W distinct words, K kinds of statement and T types of edge.
 */

import { range } from "../base/collections.ts";
import { edgeKinds, statementKinds } from "../code/analysis.ts";
import type { PackedGraph, Subset, WordIds } from "../datasets/corpus.ts";
import type { Feeds } from "../nn/runtime.ts";
import { type Links, linkFeeds } from "../nn/sparse.ts";
import { unknownId, type Vocabulary, vocabularyLookup } from "./vocabulary.ts";

export interface GraphExample extends PackedGraph {
  /** From the graph's word ids to the vocabulary's. */
  lookup: Int32Array;
  vocabularySize: number;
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
    vocabularySize: vocabulary.length,
  }));
}

function total(graphs: GraphExample[], countOf: (graph: GraphExample) => number): number {
  return graphs.reduce((sum, graph) => sum + countOf(graph), 0);
}

function emptyLinks(count: number, sourceCount: number, targetCount: number): Links {
  return { sources: new Int32Array(count), targets: new Int32Array(count), sourceCount, targetCount };
}

/** `words` [W] lists the batch's distinct words, `text` links them to nodes, and `lengths` [N, 1] counts each node's. */
function textFeeds(graphs: GraphExample[], nodeCount: number, training: boolean): Feeds {
  const tokenCount = total(graphs, (graph) => graph.statements.words.length);
  const text = emptyLinks(tokenCount, 0, nodeCount);
  const lengths = new Float32Array(nodeCount);
  const words = [unknownId];
  const ordinals = new Int32Array(graphs[0].vocabularySize);
  ordinals[unknownId] = 1;
  let node = 0;
  let token = 0;
  for (const { statements, kinds, lookup } of graphs) {
    const { offsets } = statements;
    for (let run = 0; run < kinds.length; run++, node++) {
      lengths[node] = Math.max(1, offsets[run + 1] - offsets[run]);
      for (let i = offsets[run]; i < offsets[run + 1]; i++, token++) {
        const word = lookup[statements.words[i]];
        ordinals[word] ||= words.push(word);
        text.sources[token] = ordinals[word] - 1;
        text.targets[token] = node;
      }
    }
  }
  return {
    words: { data: Int32Array.from(words), shape: [words.length] },
    lengths: { data: lengths, shape: [nodeCount, 1] },
    ...linkFeeds("text", { ...text, sourceCount: words.length }, training),
  };
}

/**
 * Beside the text: `kinds` [N, K] is one-hot, `edges` links row u · T + t of the messages to node v for each edge
 * u → v of type t, `members` links nodes to their graphs, and `sizes` [B, 1] counts them.
 */
export function graphFeeds(graphs: GraphExample[], training: boolean): Feeds {
  const nodeCount = total(graphs, (graph) => graph.kinds.length);
  const edgeCount = total(graphs, (graph) => graph.edges.length / 3);
  const kinds = new Float32Array(nodeCount * statementKinds.length);
  const members = emptyLinks(nodeCount, nodeCount, graphs.length);
  const edges = emptyLinks(edgeCount, nodeCount * edgeKinds.length, nodeCount);
  let node = 0;
  let edge = 0;
  for (const [row, graph] of graphs.entries()) {
    for (let i = 0; i < graph.edges.length; i += 3, edge++) {
      edges.sources[edge] = (node + graph.edges[i]) * edgeKinds.length + graph.edges[i + 2];
      edges.targets[edge] = node + graph.edges[i + 1];
    }
    for (let i = 0; i < graph.kinds.length; i++, node++) {
      kinds[node * statementKinds.length + graph.kinds[i]] = 1;
      members.sources[node] = node;
      members.targets[node] = row;
    }
  }
  return {
    kinds: { data: kinds, shape: [nodeCount, statementKinds.length] },
    sizes: { data: Float32Array.from(graphs, (graph) => graph.kinds.length), shape: [graphs.length, 1] },
    ...textFeeds(graphs, nodeCount, training),
    ...linkFeeds("edges", edges, training),
    ...linkFeeds("members", members, training),
  };
}
