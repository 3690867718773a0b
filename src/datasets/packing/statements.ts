/** Statement graphs and slices as typed arrays. */

import {
  edgeKinds,
  type Slice,
  type SliceStatement,
  type StatementGraph,
  statementKinds,
} from "../../code/analysis.ts";
import { detectorTokens, type Mask } from "../../code/normalise.ts";
import type { ParsedFile, Token } from "../../code/syntax.ts";
import type { PackedGraph, PackedSlice, PackedSlices } from "../corpus.ts";
import { type Flaws, sliceLabel } from "../labels/slices.ts";
import { type Packer, packRuns } from "./words.ts";

/** The tokens[first..last] that the parser saw. */
export function visibleTokens({ tokens, hidden }: ParsedFile, first: number, last: number): Token[] {
  const visible: Token[] = [];
  for (let i = first; i <= last; i++) if (!hidden[i]) visible.push(tokens[i]);
  return visible;
}

function wordsOf(file: ParsedFile, first: number, last: number, mask: Mask): string[] {
  return detectorTokens(visibleTokens(file, first, last), mask);
}

/** The graphs of several functions become one, with no edges between them. */
export function packGraph(file: ParsedFile, graphs: StatementGraph[], { table, mask }: Packer): PackedGraph {
  const statements = graphs.flatMap((graph) => graph.statements);
  const edges = new Uint32Array(3 * graphs.reduce((count, graph) => count + graph.edges.length, 0));
  let [at, offset] = [0, 0];
  for (const graph of graphs) {
    for (const { from, to, kind } of graph.edges) {
      edges[at++] = offset + from;
      edges[at++] = offset + to;
      edges[at++] = edgeKinds.indexOf(kind);
    }
    offset += graph.statements.length;
  }
  const runs = statements.map(({ first, last }) => wordsOf(file, first, last, mask));
  return {
    kinds: new Uint8Array(statements.map(({ kind }) => statementKinds.indexOf(kind))),
    statements: packRuns(runs, table),
    edges,
  };
}

/** Of the slices with the same statements, the first. These are what `packSlices` is given, in this order. */
export function distinctSlices(slices: Slice[]): Slice[] {
  const keys = new Map<SliceStatement, number>();
  const seen = new Set<string>();
  return slices.filter(({ statements }) => {
    for (const statement of statements) if (!keys.has(statement)) keys.set(statement, keys.size);
    const key = statements.map((statement) => keys.get(statement)).join();
    return !seen.has(key) && seen.add(key);
  });
}

export function packSlices(slices: Slice[], flaws: Flaws, { table, mask }: Packer): PackedSlices {
  const runs: string[][] = [];
  const indices = new Map<SliceStatement, number>();
  const indexOf = (statement: SliceStatement): number => {
    const { file, first, last } = statement;
    const index = indices.get(statement) ?? runs.push(wordsOf(file, first, last, mask)) - 1;
    indices.set(statement, index);
    return index;
  };
  const packed = slices.map((slice): PackedSlice => {
    const statements = new Uint32Array(slice.statements.map(indexOf));
    const { file, last } = slice.statements[slice.anchorStatement];
    let end = 0;
    for (let i = 0; i <= slice.anchorStatement; i++) end += runs[statements[i]].length;
    // Counted from the statement's end, since a storage class at its start may have been dropped.
    const anchorToken = Math.max(0, end - Math.max(1, wordsOf(file, slice.anchorToken, last, mask).length));
    return { kind: slice.kind, statements, anchorToken, label: sliceLabel(flaws, slice) };
  });
  const lines = Uint32Array.from(indices.keys(), ({ line }) => line);
  return { statements: packRuns(runs, table), lines, slices: packed };
}
