/** The program dependence graph of one function, and the searches that slicing makes in it. */

import { addEdge, connectToRoot, type Digraph, digraph, type EdgeList, filled, flood } from "../graphs/digraph.ts";
import { dominanceFrontiers, immediateDominators } from "../graphs/dominators.ts";
import { skeletonOf, versionsOf } from "../graphs/reaching-definitions.ts";
import type { FlowEdge } from "./builder.ts";
import type { ControlFlow } from "./control-flow.ts";
import { memoryEvents, mostPointees } from "./memory.ts";

const mostControllers = 256;

/** A statement runs or not according to whether control takes `edge`. */
export interface ControlDependence {
  vertex: number;
  edge: FlowEdge;
}

export type Direction = "backward" | "backwardData" | "forwardData";

/**
 * The first `statementCount` vertices are the statements. The others stand for merged versions of a location: a
 * definition reaches a use if a path joins them through such vertices alone.
 */
export interface Dependences extends Record<Direction, Digraph> {
  statementCount: number;
  control: ControlDependence[];
  postDominators: number[];
  limits: string[];
  /** Scratch space for searches. */
  marks: number[];
  stamp: number;
}

export function edgeList(edges: FlowEdge[]): EdgeList {
  return { from: edges.map((edge) => edge.from), to: edges.map((edge) => edge.to) };
}

/** The edges that control can really take. */
export function takenEdges(flow: ControlFlow): FlowEdge[] {
  return flow.edges.filter((edge) => edge.branch !== "never");
}

/**
 * Control dependence is the dominance frontier of the reversed graph (Ferrante et al., 1987). Exceptions are left
 * out, or all that follows a call in a `try` would depend on it; a loop of `goto`s is given a way to the exit.
 */
function controlDependences(flow: ControlFlow, limits: string[]): Pick<Dependences, "control" | "postDominators"> {
  const size = flow.nodes.length;
  const edges = flow.edges.filter((edge) => edge.branch !== "exception");
  const { from, to } = edgeList(edges);
  const reversed = { from: to, to: from };
  connectToRoot(size, reversed, size - 1, "descending");
  const postDominators = immediateDominators(size, reversed, size - 1);
  const frontiers = dominanceFrontiers(reversed, postDominators, mostControllers);
  if (frontiers.cut) limits.push(`a statement depends on more than ${mostControllers} conditions`);
  const control = frontiers.vertices.map((vertex, i) => ({ vertex, edge: edges[frontiers.edges[i]] }));
  return { control, postDominators };
}

/** A declaration with no value holds the variable's type and bound, so all that touches the variable depends on it. */
function addDeclarationEdges({ nodes, variables }: ControlFlow, data: EdgeList): void {
  const declarations = filled(variables.length, -1);
  for (let vertex = 0; vertex < nodes.length; vertex++) {
    for (const { mode, variable } of nodes[vertex].accesses) {
      const declaration = declarations[variable.id];
      if (mode === "declare") declarations[variable.id] = vertex;
      else if (declaration >= 0 && declaration !== vertex) addEdge(data, declaration, vertex);
    }
  }
}

function dataDependences(flow: ControlFlow, limits: string[]): { size: number; data: EdgeList } {
  const statementCount = flow.nodes.length;
  const skeleton = skeletonOf(statementCount, edgeList(takenEdges(flow).filter(({ to }) => to !== statementCount - 1)));
  const { events, cut } = memoryEvents(flow, skeleton);
  if (cut) limits.push(`a pointer may point to more than ${mostPointees} variables`);
  const { ofEvent, makers, merges, exact } = versionsOf(skeleton, events);
  if (!exact) limits.push("its jumps are so tangled that every definition was taken to reach every use");

  // A version that merges nothing is just the statement that made it.
  const data: EdgeList = { from: [], to: [] };
  const vertices = makers.slice();
  let size = statementCount;
  for (const version of merges.to) {
    if (vertices[version] >= statementCount) continue;
    if (makers[version] >= 0) addEdge(data, makers[version], size);
    vertices[version] = size++;
  }
  for (let i = 0; i < merges.to.length; i++) {
    if (vertices[merges.from[i]] >= 0) addEdge(data, vertices[merges.from[i]], vertices[merges.to[i]]);
  }
  for (let i = 0; i < ofEvent.length; i++) {
    const source = vertices[ofEvent[i]];
    if (events.effects[i] === "use" && source >= 0 && source !== events.vertices[i])
      addEdge(data, source, events.vertices[i]);
  }
  addDeclarationEdges(flow, data);
  return { size, data };
}

export function buildDependences(flow: ControlFlow): Dependences {
  const limits: string[] = [];
  const { control, postDominators } = controlDependences(flow, limits);
  const { size, data } = dataDependences(flow, limits);
  const forwardData = digraph(size, data.from, data.to);
  const backwardData = digraph(size, data.to, data.from);
  for (const { vertex, edge } of control) addEdge(data, edge.from, vertex);
  const backward = digraph(size, data.to, data.from);
  const statementCount = flow.nodes.length;
  const marks = filled(size, 0);
  return { statementCount, backward, backwardData, forwardData, control, postDominators, limits, marks, stamp: 0 };
}

/** The seeds, and the statements that they reach by any number of dependences. */
export function reach(dependences: Dependences, direction: Direction, seeds: readonly number[]): number[] {
  const found = flood(dependences[direction], seeds, dependences.marks, ++dependences.stamp);
  return found.filter((vertex) => vertex < dependences.statementCount);
}

/** The statements one data dependence away from any seed, nearest first. At most `mostSteps` go through merges. */
export function dataNeighbours(
  dependences: Dependences,
  direction: "backwardData" | "forwardData",
  seeds: readonly number[],
  mostSteps = Infinity,
): { statements: number[]; cut: boolean } {
  const { marks, statementCount } = dependences;
  const { offsets, targets } = dependences[direction];
  const stamp = ++dependences.stamp;
  const statements: number[] = [];
  const pending = seeds.slice();
  let steps = 0;
  for (let next = 0; next < pending.length; next++) {
    for (let i = offsets[pending[next]]; i < offsets[pending[next] + 1]; i++) {
      if (next >= seeds.length && steps++ >= mostSteps) return { statements, cut: true };
      const vertex = targets[i];
      if (marks[vertex] !== stamp) (vertex < statementCount ? statements : pending).push(vertex);
      marks[vertex] = stamp;
    }
  }
  return { statements, cut: false };
}
