/** Brings declared names into scope, and records the values that they start with. */

import type { SyntaxNode } from "../syntax.ts";
import type { Variable } from "./accesses.ts";
import { construct } from "./calls.ts";
import { read, readValue } from "./expressions.ts";
import { type Declarator, field, nameOf, readDeclarator } from "./nodes.ts";
import { type Reader, record } from "./places.ts";

type Storage = "parameter" | "local";

/** The parser takes `Lock guard(mutex)` for a prototype. It is an object if it is given a variable of the function. */
function isObject(reader: Reader, { parameters }: Declarator): boolean {
  return (parameters?.children ?? []).some(
    ({ first, last }) => first === last && reader.scopes.local(reader.file.tokens[first].text),
  );
}

/** A reference to a variable is another name for it. */
function referent(reader: Reader, { reference, value }: Declarator): Variable | undefined {
  return reference && value?.type === "identifier" ? reader.scopes.resolve(nameOf(reader.file, value)) : undefined;
}

function declareName(
  reader: Reader,
  declaration: SyntaxNode,
  shape: Declarator,
  name: SyntaxNode,
  storage: Storage,
): void {
  const { file, scopes } = reader;
  const text = nameOf(file, name);
  const aliased = referent(reader, shape);
  if (aliased) {
    read(reader, shape.value);
    record(reader, "update", scopes.bind(text, aliased));
    return;
  }
  const variable = scopes.bind(text, scopes.create(text, storage, shape));
  if (shape.pointer || shape.array) reader.effects.declared.push({ variable, token: name.first });
  if (storage === "parameter") {
    record(reader, "define", variable);
    return;
  }
  const value = shape.value ?? shape.parameters ?? field(declaration, "value") ?? field(declaration, "right");
  if (!value) {
    record(reader, "declare", variable);
    return;
  }
  const isConstructed = value === shape.parameters || value.type === "argument_list";
  if (isConstructed) {
    const given = value.children.map((operand) => (value === shape.parameters && operand.children[0]) || operand);
    construct(reader, field(declaration, "type"), given, name.first);
  }
  record(reader, "define", variable, undefined, isConstructed ? [] : readValue(reader, value));
}

/** Reads a declaration, a parameter, or the head of a range-based `for`. */
export function declare(reader: Reader, declaration: SyntaxNode, storage: Storage): void {
  const type = field(declaration, "type");
  if (type?.type === "type_identifier" || type?.type === "struct_specifier") {
    reader.references.types.add(nameOf(reader.file, field(type, "name") ?? type));
  } else if (type && !/^(__)?typeof/.test(reader.file.tokens[type.first].text)) read(reader, type);
  const isExtern = reader.file.tokens[declaration.first].text === "extern";
  const declarators =
    declaration.type === "identifier"
      ? [declaration]
      : declaration.children.filter((child) => child.field === "declarator");
  for (const declarator of isExtern ? [] : declarators) {
    const shape = readDeclarator(declarator);
    for (const size of shape.sizes) read(reader, size);
    if (!shape.name || (shape.parameters && storage === "local" && !isObject(reader, shape))) continue;
    const names = shape.name.type === "structured_binding_declarator" ? shape.name.children : [shape.name];
    for (const name of names) declareName(reader, declaration, shape, name, storage);
  }
}

/**
 * A macro that heads a loop sets its first plain argument, and any other local that has no value yet:
 * `pos` and `next` in `list_for_each_safe(pos, next, head)`.
 */
export function readLoopMacro(reader: Reader, use: SyntaxNode): void {
  const operands = field(use, "arguments")?.children;
  if (!operands) {
    read(reader, use);
    return;
  }
  const named = operands
    .filter((operand) => operand.type === "identifier")
    .map((operand) => reader.scopes.resolve(nameOf(reader.file, operand)));
  const unset = named.filter((variable) => variable.storage === "local" && !variable.assigned);
  const cursors = unset.length > 0 ? unset : named.slice(0, 1);
  read(reader, use);
  // A local cursor starts afresh, so its old value is not read.
  const isFresh = (variable: Variable): boolean =>
    variable.storage === "local" && cursors.includes(variable) && operands.length > 1;
  reader.effects.accesses = reader.effects.accesses.filter(({ variable }) => !isFresh(variable));
  for (const cursor of cursors) record(reader, isFresh(cursor) ? "define" : "update", cursor);
}
