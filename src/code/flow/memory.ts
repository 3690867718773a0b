/**
 * Turns a function's accesses into uses and definitions of locations. A cell is a variable, or a region that pointers
 * point to. Its members are told apart, one level deep; the elements of an array are not.
 */

import { addEvent, type Events, type Skeleton } from "../graphs/reaching-definitions.ts";
import type { Access } from "./accesses.ts";
import { type Region, regionsOf } from "./aliases.ts";
import type { ControlFlow } from "./control-flow.ts";

/** A pointer is followed to at most this many variables. */
export const mostPointees = 32;
/** The members of one cell past this many share a location. */
const mostMembers = 64;

interface Cell {
  /** Defined by every write to the cell. */
  any: number;
  /** Defined by the writes that name no member. While no write names one, this is `any`. */
  whole: number;
  members: Map<string, number> | undefined;
}

interface Touch {
  vertex: number;
  cell: Cell;
  member: string | undefined;
  effect: "use" | "kill" | "add";
}

function addTouch(events: Events, { vertex, cell, member, effect }: Touch): void {
  const { any, whole, members } = cell;
  const own = member === undefined ? undefined : members?.get(member);
  if (!members) addEvent(events, vertex, any, effect);
  else if (effect === "use") {
    addEvent(events, vertex, member === undefined ? any : whole, effect);
    if (own !== undefined) addEvent(events, vertex, own, effect);
  } else {
    addEvent(events, vertex, any, effect);
    addEvent(events, vertex, own ?? whole, effect);
    if (effect === "kill") for (const location of members.values()) addEvent(events, vertex, location, effect);
  }
}

export function memoryEvents(flow: ControlFlow, skeleton: Skeleton): { events: Events; cut: boolean } {
  const events: Events = { locationCount: 0, vertices: [], locations: [], effects: [] };
  const newCell = (): Cell => ({ any: events.locationCount, whole: events.locationCount++, members: undefined });
  const variableCells = flow.variables.map(newCell);
  const regionCells = new Map<Region, Cell>();
  const touches: Touch[] = [];
  let cut = false;

  const touch = (vertex: number, cell: Cell, member: string | undefined, effect: Touch["effect"]): void => {
    touches.push({ vertex, cell, member, effect });
    if (effect === "use" || member === undefined || cell.members?.has(member)) return;
    if (!cell.members) cell.whole = events.locationCount++;
    cell.members ??= new Map();
    if (cell.members.size < mostMembers) cell.members.set(member, events.locationCount++);
  };

  const touchRegion = (vertex: number, region: Region, access: Access): void => {
    const effect = access.mode === "store" ? "add" : "use";
    const member = region.hasMembers ? access.member : undefined;
    const cell = regionCells.get(region) ?? newCell();
    regionCells.set(region, cell);
    touch(vertex, cell, member, effect);
    cut ||= region.variables.length > mostPointees;
    for (const { id } of region.variables.slice(0, mostPointees)) touch(vertex, variableCells[id], member, effect);
  };

  const regions = regionsOf(flow, skeleton);
  let index = 0;
  for (let vertex = 0; vertex < flow.nodes.length; vertex++) {
    for (const access of flow.nodes[vertex].accesses) {
      const { mode, member } = access;
      const cell = variableCells[access.variable.id];
      const region = regions[index++];
      if (mode === "update") touch(vertex, cell, member, "add");
      else if (mode === "define" || mode === "declare") touch(vertex, cell, undefined, "kill");
      else {
        touch(vertex, cell, member, "use");
        if (region) touchRegion(vertex, region, access);
      }
    }
  }
  for (const each of touches) addTouch(events, each);
  return { events, cut };
}
