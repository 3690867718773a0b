/**
 * Which pointers may point to the same memory. This is Steensgaard's unification, run on the versions of variables
 * and not on variables, so a pointer that is reassigned stops being an alias of what it held.
 */

import { digraph, filled, flood } from "../graphs/digraph.ts";
import { addEvent, type Events, type Skeleton, versionsOf } from "../graphs/reaching-definitions.ts";
import type { Access, Variable } from "./accesses.ts";
import type { ControlFlow } from "./control-flow.ts";

/** The memory that a set of aliased pointers points to. */
export interface Region {
  id: number;
  /** The variables whose addresses the pointers may hold. */
  variables: Variable[];
}

function findRoot(parents: number[], item: number): number {
  let root = item;
  while (parents[root] !== root) {
    parents[root] = parents[parents[root]];
    root = parents[root];
  }
  return root;
}

function pointerEvents({ nodes, variables }: ControlFlow): { events: Events; accesses: Access[] } {
  const events: Events = { locationCount: variables.length, vertices: [], locations: [], effects: [] };
  const accesses: Access[] = [];
  for (let vertex = 0; vertex < nodes.length; vertex++) {
    for (const access of nodes[vertex].accesses) {
      const { mode, variable } = access;
      const effect =
        mode === "read" || mode === "store" ? "use" : mode === "define" || mode === "declare" ? "kill" : "add";
      addEvent(events, vertex, variable.id, effect);
      accesses.push(access);
    }
  }
  return { events, accesses };
}

/** The region that each access of the function, in order, may reach through its variable, where that matters. */
export function regionsOf(flow: ControlFlow, skeleton: Skeleton): { regions: (Region | undefined)[]; count: number } {
  const { events, accesses } = pointerEvents(flow);
  const { ofEvent, makers, merges } = versionsOf(skeleton, events);
  // The items to unite are the versions, followed by the variables' addresses.
  const parents = filled(makers.length + flow.variables.length, 0).map((_, item) => item);
  const unite = (a: number, b: number): void => {
    parents[findRoot(parents, a)] = findRoot(parents, b);
  };

  // A merge that nothing uses must not unite what flows into it.
  const live = filled(makers.length, 0);
  const used = ofEvent.filter((_, i) => events.effects[i] === "use");
  flood(digraph(makers.length, merges.to, merges.from), used, live, 1);
  for (let i = 0; i < merges.to.length; i++) if (live[merges.to[i]]) unite(merges.from[i], merges.to[i]);

  const addressed = new Set<Variable>();
  for (let i = 0; i < accesses.length; i++) {
    for (const { read, address } of accesses[i].sources ?? []) {
      const source = address ? makers.length + read.variable.id : ofEvent[accesses.lastIndexOf(read, i)];
      if (source === undefined) continue;
      unite(ofEvent[i], source);
      if (address) addressed.add(read.variable);
    }
  }

  const regions = new Array<Region | undefined>(parents.length);
  let count = 0;
  const regionAt = (item: number): Region => {
    const root = findRoot(parents, item);
    regions[root] ??= { id: count++, variables: [] };
    return regions[root];
  };
  for (const variable of addressed) regionAt(makers.length + variable.id).variables.push(variable);
  for (let i = 0; i < accesses.length; i++) if (accesses[i].mode === "store") regionAt(ofEvent[i]);
  return { regions: ofEvent.map((version) => regions[findRoot(parents, version)]), count };
}
