/** What calls, `new` and `delete` do to the variables of the statement that makes them. */

import type { SyntaxNode } from "../syntax.ts";
import { locate, mayChange, type Place, type Reader, read, readPlace, record } from "./expressions.ts";
import { type WrittenArguments, writtenArguments } from "./library-effects.ts";
import { field, nameOf, operatorOf } from "./nodes.ts";

const namedCallees = new Set(["identifier", "qualified_identifier", "template_function"]);

/** A known writer changes its destinations. Any callee may change what is under `&`, and an unknown one an array. */
function readArguments(reader: Reader, nodes: SyntaxNode[], written: WrittenArguments): void {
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
}

/** Gives the operand's place if the call is a C++ cast. */
export function readCall(reader: Reader, node: SyntaxNode): Place | undefined {
  const [callee] = node.children;
  const operands = field(node, "arguments")?.children ?? [];
  const arity = operands.length;
  if (namedCallees.has(callee.type)) {
    const name = nameOf(reader.file, callee).replace(/^(std)?::/, "");
    if (callee.type === "template_function" && name.endsWith("_cast") && arity === 1)
      return locate(reader, operands[0]);
    if (reader.scopes.local(name)) read(reader, callee);
    readArguments(reader, operands, writtenArguments(name));
    const token = callee.type === "template_function" ? callee.first : callee.last;
    reader.effects.calls.push({ name, method: false, arity, token });
  } else if (callee.type === "field_expression") {
    const receiver = locate(reader, callee.children[0]);
    const method = callee.children[callee.children.length - 1];
    readPlace(reader, receiver);
    readArguments(reader, operands, "unknown");
    // A method that is given something may keep it in its object.
    if (arity > 0 && operatorOf(reader.file, callee) === ".") mayChange(reader, receiver);
    reader.effects.calls.push({ name: nameOf(reader.file, method), method: true, arity, token: method.first });
  } else {
    read(reader, callee);
    readArguments(reader, operands, "unknown");
  }
  return undefined;
}

/** Records the construction of an object, if its type is named. */
export function construct(reader: Reader, type: SyntaxNode | undefined, arity: number, token: number): void {
  const name = type ? nameOf(reader.file, type) : "";
  const own = name.slice(name.lastIndexOf(":") + 1);
  reader.effects.calls.push({ name: `${name}::${own}`, method: false, arity, token });
}

export function readNew(reader: Reader, node: SyntaxNode): void {
  for (const child of node.children) read(reader, child);
  construct(reader, field(node, "type"), field(node, "arguments")?.children.length ?? 0, node.first);
}

export function readDelete(reader: Reader, node: SyntaxNode): void {
  readArguments(reader, node.children, { first: 0, last: 0 });
  reader.effects.calls.push({ name: "~", method: true, arity: 0, token: node.first });
}
