/** Draws statement graphs in Graphviz's DOT language. */

import type { EdgeKind, GraphEdge, StatementGraph } from "../analysis.ts";
import { wordsOf } from "./nodes.ts";
import type { ProgramFunction } from "./procedure.ts";

const shownEdges = { cfg: ["flow"], pdg: ["data", "control"] } satisfies Record<string, EdgeKind[]>;
export type GraphView = keyof typeof shownEdges;

/** Graphviz reads backslash escapes and HTML entities in a label. */
function quoted(text: string): string {
  return `"${text
    .replace(/["\\]/g, "\\$&")
    .replace(/&(?=#?\w+;)/g, "&amp;")
    .replace(/\s+/g, " ")}"`;
}

function attributesOf({ kind, branch }: GraphEdge): string {
  if (kind === "data") return ' [label="data"]';
  if (kind === "control") return ` [label="${branch ?? "control"}", style=dashed]`;
  return branch ? ` [label="${branch}"]` : "";
}

function clusterOf({ file, parsed }: ProgramFunction, graph: StatementGraph, view: GraphView, id: number): string[] {
  const kinds: EdgeKind[] = shownEdges[view];
  const nodes = graph.statements.flatMap((statement, i) => {
    if (statement.kind === "exit" && view === "pdg") return [];
    const label =
      statement.kind === "exit"
        ? "exit"
        : `${file.tokens[statement.first].line}: ${wordsOf(file, statement).join(" ")}`;
    return [`    f${id}_${i} [label=${quoted(label)}];`];
  });
  const edges = graph.edges
    .filter((edge) => kinds.includes(edge.kind))
    .map((edge) => `    f${id}_${edge.from} -> f${id}_${edge.to}${attributesOf(edge)};`);
  return [
    `  subgraph cluster_${id} {`,
    `    label=${quoted(`${file.path}: ${parsed.name}`)};`,
    ...nodes,
    ...edges,
    "  }",
  ];
}

/** One digraph, with a cluster for each function. */
export function toDot(graphs: Map<ProgramFunction, StatementGraph>, view: GraphView): string {
  const clusters = [...graphs].flatMap(([fn, graph], id) => clusterOf(fn, graph, view, id));
  return [`digraph ${view} {`, '  node [shape=box, fontname="monospace"];', ...clusters, "}"].join("\n");
}
