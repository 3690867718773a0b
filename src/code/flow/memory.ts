/**
 * Turns a function's accesses into uses and definitions of locations. A location is a variable, or a region that
 * pointers point to. As in SySeVR, its members and elements are not told apart, so a write to one keeps the rest.
 */

import { addEvent, type Effect, type Events, type Skeleton } from "../graphs/reaching-definitions.ts";
import type { AccessMode } from "./accesses.ts";
import { regionsOf } from "./aliases.ts";
import type { ControlFlow } from "./control-flow.ts";

/** A pointer is followed to at most this many variables. */
export const mostPointees = 32;

/** What each kind of access does to the variable itself, and to what it points to. */
const effects: Record<AccessMode, { own: Effect[]; pointee: Effect[] }> = {
  read: { own: ["use"], pointee: ["use"] },
  declare: { own: ["kill"], pointee: [] },
  define: { own: ["kill"], pointee: [] },
  mayDefine: { own: ["add"], pointee: [] },
  update: { own: ["use", "add"], pointee: [] },
  store: { own: ["use"], pointee: ["use", "add"] },
};

export function memoryEvents(flow: ControlFlow, skeleton: Skeleton): { events: Events; cut: boolean } {
  const { regions, count } = regionsOf(flow, skeleton);
  const firstRegion = flow.variables.length;
  const events: Events = { locationCount: firstRegion + count, vertices: [], locations: [], effects: [] };
  let cut = false;
  let index = 0;
  for (let vertex = 0; vertex < flow.nodes.length; vertex++) {
    for (const { mode, variable } of flow.nodes[vertex].accesses) {
      for (const effect of effects[mode].own) addEvent(events, vertex, variable.id, effect);
      const region = regions[index++];
      if (!region) continue;
      cut ||= region.variables.length > mostPointees;
      for (const effect of effects[mode].pointee) {
        addEvent(events, vertex, firstRegion + region.id, effect);
        for (const { id } of region.variables.slice(0, mostPointees)) addEvent(events, vertex, id, effect);
      }
    }
  }
  return { events, cut };
}
