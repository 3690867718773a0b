/** What calls, `new` and `delete` do to the variables of the statement that makes them. */

import type { SyntaxNode } from "../syntax.ts";
import type { Place } from "./accesses.ts";
import { locate, read } from "./expressions.ts";
import { type WrittenArguments, writtenArguments } from "./library-effects.ts";
import { field, nameOf, operatorOf, ownName } from "./nodes.ts";
import { mayChange, type Reader, readPlace, record } from "./places.ts";

const namedCallees = new Set(["identifier", "qualified_identifier", "template_function"]);

/** A known writer changes its destinations. Any callee may change what is under `&`, and an unknown one an array. */
function readArguments(reader: Reader, nodes: SyntaxNode[], written: WrittenArguments): Place[] {
  const places = nodes.map((node) => {
    const place = locate(reader, node);
    readPlace(reader, place);
    return place;
  });
  for (let position = 0; position < places.length; position++) {
    const place = places[position];
    const { variable } = place;
    if (typeof written === "object") {
      if (position < written.first || position > written.last || !variable) continue;
      if (place.address || !place.bare) mayChange(reader, place);
      else record(reader, "store", variable);
    } else if (place.address || (written === "unknown" && variable?.array && place.bare)) {
      mayChange(reader, place);
    }
  }
  return places;
}

function calleeName({ file }: Reader, callee: SyntaxNode): string {
  const name = nameOf(file, callee);
  return callee.type === "identifier" ? name : name.replace(/^(std)?::/, "");
}

/** Gives the operand's place if the call is a C++ cast. */
export function readCall(reader: Reader, node: SyntaxNode): Place | undefined {
  const callee = node.children[0];
  const given = field(node, "arguments")?.children ?? [];
  if (namedCallees.has(callee.type)) {
    const name = calleeName(reader, callee);
    const isTemplate = callee.type === "template_function";
    if (isTemplate && name.endsWith("_cast") && given.length === 1) return locate(reader, given[0]);
    const pointer = reader.scopes.local(name);
    if (pointer) read(reader, callee);
    const operands = readArguments(reader, given, writtenArguments(name));
    const token = isTemplate ? callee.first : callee.last;
    reader.effects.calls.push({ name: pointer?.copyOf ?? name, method: false, operands, token });
  } else if (callee.type === "field_expression") {
    const receiver = locate(reader, callee.children[0]);
    const method = callee.children[callee.children.length - 1];
    readPlace(reader, receiver);
    const operands = readArguments(reader, given, "unknown");
    // A method that is given something may keep it in its object.
    if (given.length > 0 && operatorOf(reader.file, callee) === ".") mayChange(reader, receiver);
    reader.effects.calls.push({ name: nameOf(reader.file, method), method: true, operands, token: method.first });
  } else {
    read(reader, callee);
    readArguments(reader, given, "unknown");
  }
  return undefined;
}

/** Reads the arguments of a constructor, and records its call. */
export function construct(reader: Reader, type: SyntaxNode | undefined, given: SyntaxNode[], token: number): void {
  const name = type ? nameOf(reader.file, type) : "";
  const operands = readArguments(reader, given, "unknown");
  reader.effects.calls.push({ name: `${name}::${ownName(name)}`, method: false, operands, token });
}

export function readNew(reader: Reader, node: SyntaxNode): void {
  const given = field(node, "arguments");
  for (const child of node.children) if (child !== given) read(reader, child);
  construct(reader, field(node, "type"), given?.children ?? [], node.first);
}

export function readDelete(reader: Reader, node: SyntaxNode): void {
  readArguments(reader, node.children, { first: 0, last: 0 });
  reader.effects.calls.push({ name: "~", method: true, operands: [], token: node.first });
}
