/** Finds the lines that depend on others, to infer where the flaw was when a fix only adds lines. */

import { digraph, filled, flood, neighbours } from "../graphs/digraph.ts";
import type { ParsedFile } from "../syntax.ts";
import type { FlowNode } from "./builder.ts";
import type { ControlFlow } from "./control-flow.ts";
import { type Dependences, dataNeighbours, edgeList, takenEdges } from "./dependences.ts";
import { looksLikeConstant } from "./nodes.ts";

/** The lines on which a statement has a token. */
function linesOf(file: ParsedFile, { first, last }: FlowNode): number[] {
  const lines = new Set<number>();
  for (let i = first; i <= last; i++) if (!file.hidden[i]) lines.add(file.tokens[i].line);
  return [...lines];
}

/** The statements and parameters with a token on any of the lines. */
export function statementsOn(file: ParsedFile, { nodes }: ControlFlow, lines: ReadonlySet<number>): number[] {
  const isOn = (node: FlowNode): boolean => node.kind !== "exit" && linesOf(file, node).some((line) => lines.has(line));
  return nodes.flatMap((node, vertex) => (isOn(node) ? [vertex] : []));
}

/** Tests for a statement that touches what the given ones do: the same member of a variable, or any part of it. */
function touchTests({ nodes }: ControlFlow, vertices: number[]): ((vertex: number) => boolean)[] {
  const accesses = vertices
    .flatMap((vertex) => nodes[vertex].accesses)
    .filter(({ variable }) => variable.storage !== "global" || !looksLikeConstant(variable.name));
  const paths = new Set(accesses.map(({ variable, member }) => `${variable.id} ${member ?? ""}`));
  const variables = new Set(accesses.map(({ variable }) => variable));
  return [
    (vertex) =>
      nodes[vertex].accesses.some(
        ({ variable: { id }, member }) => paths.has(`${id} `) || paths.has(`${id} ${member}`),
      ),
    (vertex) => nodes[vertex].accesses.some(({ variable }) => variables.has(variable)),
  ];
}

/** Candidates for what the added statements affect, the most telling first. */
function* dependents(flow: ControlFlow, dependences: Dependences, added: number[]): Generator<number[]> {
  const size = flow.nodes.length;
  const { control } = dependences;
  const controlled = digraph(
    size,
    control.map(({ edge }) => edge.from),
    control.map(({ vertex }) => vertex),
  );
  const guards = added.filter((vertex) => neighbours(controlled, vertex).length > 0);
  const guarded = flood(controlled, guards, filled(size, 0), 1);
  const users = dataNeighbours(dependences, "forwardData", added).statements;
  for (const touches of touchTests(flow, guards)) yield [...users, ...guarded.filter(touches)];
  yield guards.flatMap((guard) => neighbours(controlled, guard));

  // What is left is a call that nothing depends on, such as a lock or a release.
  const { from, to } = edgeList(takenEdges(flow));
  const successors = digraph(size, from, to);
  const isAdded = new Set(added);
  const lastAdded = added[added.length - 1];
  const later = flood(successors, added, filled(size, 0), 1);
  yield later.filter((vertex) => vertex < lastAdded && flow.nodes[vertex].accesses.length > 0);
  for (const touches of touchTests(flow, added)) yield later.filter(touches);
  const origins = dataNeighbours(dependences, "backwardData", added).statements;
  yield origins.filter((vertex) => flow.nodes[vertex].accesses.some(({ mode }) => mode === "define"));
  yield added.flatMap((vertex) => neighbours(successors, vertex));
  yield from.filter((_, edge) => isAdded.has(to[edge]));
}

export function dependentLines(
  file: ParsedFile,
  flow: ControlFlow,
  dependences: Dependences,
  lines: Iterable<number>,
): number[] {
  const given = new Set(lines);
  const isStatement = (vertex: number): boolean =>
    !["entry", "parameter", "label", "exit"].includes(flow.nodes[vertex].kind);
  const otherLines = (vertices: number[]): number[] =>
    vertices
      .filter(isStatement)
      .flatMap((vertex) => linesOf(file, flow.nodes[vertex]).filter((line) => !given.has(line)));
  const added = statementsOn(file, flow, given).filter((vertex) => vertex > 0);
  // A line may be added in the middle of a statement, as one more clause of a condition is.
  const extended = otherLines(added);
  for (const candidates of dependents(flow, dependences, added)) {
    const found = new Set([...extended, ...otherLines(candidates)]);
    if (found.size > 0) return [...found].sort((a, b) => a - b);
  }
  return [];
}
