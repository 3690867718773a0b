/** Spells out a function's control flow and dependences as one graph with typed edges. */

import type { GraphEdge, StatementGraph } from "../analysis.ts";
import { immediateDominators } from "../graphs/dominators.ts";
import type { ControlFlow } from "./control-flow.ts";
import { type Dependences, dataNeighbours, edgeList, takenEdges } from "./dependences.ts";

/** Definition-use pairs can be quadratic in number, so each use keeps only its nearest. Slices have no such limit. */
const mostSteps = 256;

export function statementGraph(flow: ControlFlow, dependences: Dependences): StatementGraph {
  const taken = takenEdges(flow);
  const edges: GraphEdge[] = [];
  const add = (from: number, to: number, kind: GraphEdge["kind"], branch?: GraphEdge["branch"] | "never"): void => {
    if (from >= 0) edges.push({ from, to, kind, branch: branch === "never" ? "false" : branch });
  };
  for (const { from, to, branch } of taken) add(from, to, "flow", branch);
  for (const { vertex, edge } of dependences.control) add(edge.from, vertex, "control", edge.branch);
  const dominators = immediateDominators(flow.nodes.length, edgeList(taken), 0);
  let cut = false;
  for (let vertex = 0; vertex < flow.nodes.length; vertex++) {
    const definitions = dataNeighbours(dependences, "backwardData", [vertex], mostSteps);
    cut ||= definitions.cut;
    for (const definition of definitions.statements) add(definition, vertex, "data");
    add(dominators[vertex], vertex, "dominates");
    add(dependences.postDominators[vertex], vertex, "postDominates");
  }
  const limit = `a statement's data edges were cut to the nearest, after ${mostSteps} steps of search`;
  return {
    statements: flow.nodes.map(({ kind, first, last }) => ({ kind, first, last })),
    edges,
    limits: cut ? [...dependences.limits, limit] : dependences.limits,
  };
}
