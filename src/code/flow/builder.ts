/** A control-flow graph in the making. Statements are added in order, and each takes over the loose ends before it. */

import type { Branch, StatementKind } from "../analysis.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { Effects } from "./accesses.ts";
import { type Reader, takeEffects } from "./places.ts";

export interface Span {
  first: number;
  last: number;
}

export interface FlowNode extends Span, Effects {
  kind: StatementKind;
  /** What a slice prints for it: the function's head for a parameter, a `for` loop's head for each of its parts. */
  shown: Span;
}

export interface FlowEdge {
  from: number;
  to: number;
  /** "never" is the way out of an endless loop. It carries no data, but makes the loop control its body. */
  branch: Branch | "never" | undefined;
}

export type LooseEnd = Omit<FlowEdge, "to">;

export interface Builder extends Reader {
  nodes: FlowNode[];
  edges: FlowEdge[];
  /** The edges that lead to whatever comes next. */
  ends: LooseEnd[];
  /** Edges that wait for the end of the innermost loop or switch, its next round, its handler, and the exit. */
  breaks: LooseEnd[];
  continues: LooseEnd[];
  throws: LooseEnd[] | undefined;
  returns: LooseEnd[];
  selector: { vertex: number; hasDefault: boolean } | undefined;
  labels: Map<string, number>;
  gotos: { from: number; label: string | undefined }[];
}

export function connect(builder: Builder, ends: LooseEnd[], to: number): void {
  for (const { from, branch } of ends) builder.edges.push({ from, to, branch });
}

export function keepEnds(builder: Builder, ends: LooseEnd[]): void {
  for (const end of ends) builder.ends.push(end);
}

export function divert(builder: Builder, waiting: LooseEnd[]): void {
  for (const end of builder.ends) waiting.push(end);
  builder.ends = [];
}

/** Adds a vertex that does all that has been read since the last one. */
export function add(builder: Builder, kind: StatementKind, span: Span, shown = span): number {
  const { accesses, calls, declared } = takeEffects(builder);
  const vertex = builder.nodes.push({ kind, first: span.first, last: span.last, shown, accesses, calls, declared }) - 1;
  connect(builder, builder.ends, vertex);
  builder.ends = [{ from: vertex, branch: undefined }];
  if (calls.length > 0) builder.throws?.push({ from: vertex, branch: "exception" });
  return vertex;
}

/** Adds a test, goes on along its true edge, and gives its false edge. */
export function addTest(builder: Builder, kind: StatementKind, span: Span, endless = false): LooseEnd {
  const from = add(builder, kind, span);
  builder.ends = [{ from, branch: "true" }];
  return { from, branch: endless ? "never" : "false" };
}

/** The part of a statement that comes before its body. */
export function headOf(builder: Builder, node: SyntaxNode, body: SyntaxNode | undefined): Span {
  let last = body ? Math.max(node.first, body.first - 1) : node.last;
  while (last > node.first && builder.file.hidden[last]) last--;
  return { first: node.first, last };
}
