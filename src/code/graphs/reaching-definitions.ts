/**
 * Reaching definitions in static single assignment form (Cytron et al., 1991). Every definition makes a version of its
 * location, and versions merge where paths join, so each use sees exactly one version. That stays near-linear in size
 * where a list of definition-use pairs is quadratic.
 */

import { addEdge, connectToRoot, type Digraph, digraph, type EdgeList, filled } from "./digraph.ts";
import { dominanceFrontiers, immediateDominators } from "./dominators.ts";

/** A definition that kills hides the earlier ones; one that adds lets them through. */
export type Effect = "use" | "kill" | "add";

/** Event i is `effects[i]` on `locations[i]` at `vertices[i]`. Events are in order of vertex, then of execution. */
export interface Events {
  locationCount: number;
  vertices: number[];
  locations: number[];
  effects: Effect[];
}

export function addEvent(events: Events, vertex: number, location: number, effect: Effect): void {
  events.vertices.push(vertex);
  events.locations.push(location);
  events.effects.push(effect);
}

/** The versions 0 … locationCount − 1 are the locations as they are on entry. */
export interface Versions {
  /** The version that each event sees or makes. */
  ofEvent: number[];
  /** The vertex that made each version; −1 for a merge and for a version on entry. */
  makers: number[];
  /** From a version to each later one that lets it through. */
  merges: EdgeList;
  /** False if the graph was too tangled, and every definition was taken to reach every use. */
  exact: boolean;
}

/** What the solver needs of a flow graph, whatever the events. The entry is vertex 0. */
export interface Skeleton {
  successors: Digraph;
  dominated: Digraph;
  /** Undefined if one is past the limit. */
  frontiers: Digraph | undefined;
}

const widestJoin = 8;
/** Thousands of overlapping jumps make the form quadratic. Past these limits on its cost, it is not built. */
const largestFrontier = 256;
const mostSteps = (events: Events): number => 200_000 + 20 * events.effects.length;

/**
 * Routes the edges into a wide join through a tree of new, empty vertices. A label with n jumps to it then costs each
 * location O(log n) merged versions, not n.
 */
function narrowJoins(size: number, flow: EdgeList): { size: number; edges: EdgeList } {
  const { offsets, targets } = digraph(size, flow.to, flow.from);
  const edges: EdgeList = { from: [], to: [] };
  let added = size;
  const join = (start: number, end: number, vertex: number): void => {
    if (end - start <= widestJoin) {
      for (let i = start; i < end; i++) addEdge(edges, targets[i], vertex);
      return;
    }
    const middle = (start + end) >> 1;
    const left = added++;
    const right = added++;
    addEdge(edges, left, vertex);
    addEdge(edges, right, vertex);
    join(start, middle, left);
    join(middle, end, right);
  };
  for (let vertex = 0; vertex < size; vertex++) join(offsets[vertex], offsets[vertex + 1], vertex);
  return { size: added, edges };
}

export function skeletonOf(vertexCount: number, flow: EdgeList): Skeleton {
  const { size, edges } = narrowJoins(vertexCount, flow);
  connectToRoot(size, edges, 0, "ascending");
  const dominators = immediateDominators(size, edges, 0);
  const frontiers = dominanceFrontiers(edges, dominators, largestFrontier);
  const joins = frontiers.edges.map((edge) => edges.to[edge]);
  const parents = dominators.slice(1);
  const children = parents.map((_, i) => i + 1);
  return {
    successors: digraph(size, edges.from, edges.to),
    dominated: digraph(size, parents, children),
    frontiers: frontiers.cut ? undefined : digraph(size, frontiers.vertices, joins),
  };
}

/** For each vertex, the locations that merge there: the iterated frontier of the definitions of each used location. */
function placeMerges(frontiers: Digraph, events: Events): Digraph | undefined {
  const used = filled(events.locationCount, 0);
  const definitions: EdgeList = { from: [], to: [] };
  for (let i = 0; i < events.effects.length; i++) {
    if (events.effects[i] === "use") used[events.locations[i]] = 1;
    else addEdge(definitions, events.locations[i], events.vertices[i]);
  }
  const sites = digraph(events.locationCount, definitions.from, definitions.to);
  const merges: EdgeList = { from: [], to: [] };
  const placed = filled(frontiers.size, -1);
  const pending: number[] = [];
  let stepsLeft = mostSteps(events);
  for (let location = 0; location < events.locationCount; location++) {
    if (!used[location]) continue;
    for (let i = sites.offsets[location]; i < sites.offsets[location + 1]; i++) pending.push(sites.targets[i]);
    while (pending.length > 0) {
      const vertex = pending.pop() as number;
      for (let i = frontiers.offsets[vertex]; i < frontiers.offsets[vertex + 1]; i++) {
        if (stepsLeft-- === 0) return undefined;
        const join = frontiers.targets[i];
        if (placed[join] === location) continue;
        placed[join] = location;
        addEdge(merges, join, location);
        pending.push(join);
      }
    }
  }
  return digraph(frontiers.size, merges.from, merges.to);
}

/** One merged version of each location, which all its definitions feed and all its uses see. */
function flowInsensitiveVersions({ locationCount, vertices, locations, effects }: Events): Versions {
  const makers = filled(locationCount, -1);
  const merges: EdgeList = { from: [], to: [] };
  const ofEvent = locations.map((location, i) => {
    if (effects[i] === "use") return location;
    addEdge(merges, makers.length, location);
    return makers.push(vertices[i]) - 1;
  });
  return { ofEvent, makers, merges, exact: false };
}

/** Walks the dominator tree, keeping the current version of each location. */
export function versionsOf(skeleton: Skeleton, events: Events): Versions {
  const { successors, dominated } = skeleton;
  const { locationCount, locations, effects } = events;
  const phis = skeleton.frontiers && placeMerges(skeleton.frontiers, events);
  if (!phis) return flowInsensitiveVersions(events);
  const firstEvents = digraph(successors.size, events.vertices, locations).offsets;
  const makers = filled(locationCount + phis.targets.length, -1);
  const versions: Versions = { ofEvent: filled(effects.length, 0), makers, merges: { from: [], to: [] }, exact: true };
  const current = filled(locationCount, 0).map((_, location) => location);
  const undo: number[] = [];
  const assign = (location: number, version: number): void => {
    undo.push(current[location], location);
    current[location] = version;
  };

  const enter = (vertex: number): void => {
    for (let phi = phis.offsets[vertex]; phi < phis.offsets[vertex + 1]; phi++) {
      assign(phis.targets[phi], locationCount + phi);
    }
    for (let i = firstEvents[vertex]; i < firstEvents[vertex + 1]; i++) {
      if (effects[i] === "add") addEdge(versions.merges, current[locations[i]], makers.length);
      if (effects[i] !== "use") assign(locations[i], makers.push(vertex) - 1);
      versions.ofEvent[i] = current[locations[i]];
    }
    for (let i = successors.offsets[vertex]; i < successors.offsets[vertex + 1]; i++) {
      const next = successors.targets[i];
      for (let phi = phis.offsets[next]; phi < phis.offsets[next + 1]; phi++) {
        addEdge(versions.merges, current[phis.targets[phi]], locationCount + phi);
      }
    }
  };

  // Each entry is a vertex, and the length of the undo log once its dominator had been entered.
  const stack = [0, 0];
  while (stack.length > 0) {
    const logLength = stack.pop() as number;
    const vertex = stack.pop() as number;
    while (undo.length > logLength) current[undo.pop() as number] = undo.pop() as number;
    enter(vertex);
    for (let i = dominated.offsets[vertex]; i < dominated.offsets[vertex + 1]; i++) {
      stack.push(dominated.targets[i], undo.length);
    }
  }
  return versions;
}
