/** The state of reading a function's text, and what it means to read or write a place in memory. */

import type { ParsedFile, SyntaxNode } from "../syntax.ts";
import {
  type Access,
  type AccessMode,
  type Effects,
  noEffects,
  type Place,
  type PointerSource,
  type Scopes,
  type Variable,
} from "./accesses.ts";

/** The members and types that a function's text names. The features count these. */
export interface References {
  membersRead: Set<string>;
  membersSet: Set<string>;
  /** The names of the types in its declarations. */
  types: Set<string>;
}

export interface Reader {
  file: ParsedFile;
  scopes: Scopes;
  references: References;
  /** Of the statement being read. */
  effects: Effects;
  /** Above 0 inside an operand that may be skipped, where an assignment cannot kill. */
  conditional: number;
  /** Adds the statements of a `({ … })` to the graph, and gives a variable that holds its value. */
  readBlock: (block: SyntaxNode) => Variable | undefined;
}

export function placeAt(variable: Variable | undefined): Place {
  return { variable, indirect: false, address: false, member: undefined, tail: [], bare: true };
}

export function record(
  reader: Reader,
  mode: AccessMode,
  variable: Variable,
  member?: string,
  sources?: PointerSource[],
): Access {
  const access = { mode: mode === "define" && reader.conditional > 0 ? "mayDefine" : mode, variable, member, sources };
  if (mode === "define" || mode === "update") variable.assigned = true;
  if (sources?.[0]?.read.variable.storage === "global") variable.copyOf = sources[0].read.variable.name;
  reader.effects.accesses.push(access);
  return access;
}

export function takeEffects(reader: Reader): Effects {
  const { effects } = reader;
  reader.effects = noEffects();
  return effects;
}

function readTail({ references }: Reader, { tail }: Place): void {
  while (tail.length > 0) references.membersRead.add(tail.pop() as string);
}

export function dereference(reader: Reader, place: Place): Place {
  readTail(reader, place);
  if (place.address) place.address = false;
  else if (place.member === undefined) place.indirect = true;
  place.bare = false;
  return place;
}

export function readPlace(reader: Reader, place: Place): Access | undefined {
  readTail(reader, place);
  if (!place.variable) return undefined;
  place.variable.isRead = true;
  return record(reader, "read", place.variable, place.member);
}

export function write(reader: Reader, place: Place, sources: PointerSource[]): void {
  const { variable, bare } = place;
  const { references } = reader;
  for (const member of place.tail) references.membersSet.add(member);
  if (!variable) return;
  if (!bare || variable.storage === "global" || variable.reference) variable.isSet = true;
  if (bare) record(reader, "define", variable, undefined, sources);
  else record(reader, place.indirect ? "store" : "update", variable, place.member);
}

export function modify(reader: Reader, place: Place): Place {
  const access = place.variable && record(reader, "read", place.variable, place.member);
  write(reader, place, access ? [{ read: access, address: false }] : []);
  return place;
}

/** Something outside the expression, such as a callee, may write to the place or to what it points to. */
export function mayChange(reader: Reader, place: Place): void {
  const { variable, member } = place;
  if (!variable) return;
  const through = place.indirect || (!place.address && member === undefined && (variable.pointer || variable.array));
  record(reader, through ? "store" : "update", variable, member);
}
