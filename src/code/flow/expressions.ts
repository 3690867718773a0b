/** Turns expressions into the reads, writes and calls that they make. */

import type { SyntaxNode } from "../syntax.ts";
import type { Place, PointerSource } from "./accesses.ts";
import { readCall, readDelete, readNew } from "./calls.ts";
import { declare } from "./declarations.ts";
import { isLogical, looksLikeConstant, nameOf, operatorOf, wordAfter } from "./nodes.ts";
import { dereference, mayChange, modify, placeAt, type Reader, readPlace, record, write } from "./places.ts";

function locateMember(reader: Reader, node: SyntaxNode): Place {
  const name = nameOf(reader.file, node.children[node.children.length - 1]);
  if (node.children[0].type === "this") return placeAt(reader.scopes.global(name));
  const place = locate(reader, node.children[0]);
  if (operatorOf(reader.file, node) !== ".") dereference(reader, place);
  place.member ??= name;
  place.tail.push(name);
  place.bare = false;
  return place;
}

/** Reads all of an expression but the place that it finally names, which the caller then reads or writes. */
export function locate(reader: Reader, node: SyntaxNode): Place {
  const { children } = node;
  if (node.type === "identifier" || node.type === "qualified_identifier") {
    return placeAt(reader.scopes.resolve(nameOf(reader.file, node)));
  }
  if (children.length === 0) return readOther(reader, node);
  const last = children[children.length - 1];
  switch (node.type) {
    case "field_expression":
      return locateMember(reader, node);
    case "parenthesized_expression":
    case "cast_expression":
    case "comma_expression":
      if (children.length > 1) read(reader, children[0]);
      return locate(reader, last);
    case "subscript_expression": {
      const place = locate(reader, children[0]);
      if (children.length > 1) read(reader, last);
      return dereference(reader, place);
    }
    case "pointer_expression": {
      const place = locate(reader, last);
      if (reader.file.tokens[node.first].text === "*") return dereference(reader, place);
      place.address = true;
      return place;
    }
    case "update_expression":
      return modify(reader, locate(reader, last));
    case "assignment_expression":
      return readAssignment(reader, node);
    case "binary_expression":
      return readBinary(reader, node);
    case "call_expression":
      return readCall(reader, node) ?? placeAt(undefined);
    default:
      return readOther(reader, node);
  }
}

export function read(reader: Reader, node: SyntaxNode | undefined): void {
  if (node && node.type !== "number_literal") readPlace(reader, locate(reader, node));
}

/** Reads an expression whose value is thrown away: `p->count++;` sets the member, and is not counted as reading it. */
export function readForEffect(reader: Reader, node: SyntaxNode | undefined): void {
  if (node?.type === "expression_statement" || node?.type === "comma_expression") {
    for (const part of node.children) readForEffect(reader, part);
  } else if (node?.type === "update_expression" || node?.type === "assignment_expression") locate(reader, node);
  else read(reader, node);
}

function readConditionally(reader: Reader, node: SyntaxNode | undefined): void {
  reader.conditional++;
  read(reader, node);
  reader.conditional--;
}

/** Reads an expression, and says which pointers its value may be a copy of. A pointer loaded from memory is new. */
export function readValue(reader: Reader, node: SyntaxNode): PointerSource[] {
  if (node.type === "conditional_expression") {
    read(reader, node.children[0]);
    reader.conditional++;
    const sources = node.children.slice(1).flatMap((arm) => readValue(reader, arm));
    reader.conditional--;
    return sources;
  }
  const place = locate(reader, node);
  const access = readPlace(reader, place);
  if (!access || (!place.bare && !place.address)) return [];
  if (access.variable.storage === "global" && looksLikeConstant(access.variable.name)) return [];
  return [{ read: access, address: place.address && !place.indirect }];
}

function readAssignment(reader: Reader, node: SyntaxNode): Place {
  const sources = node.children.length > 1 ? readValue(reader, node.children[1]) : [];
  const place = locate(reader, node.children[0]);
  if (operatorOf(reader.file, node) === "=") write(reader, place, sources);
  else modify(reader, place);
  return placeAt(place.bare && place.variable?.storage === "local" ? place.variable : undefined);
}

function isPointer({ variable, address, bare }: Place): boolean {
  return address || (bare && variable !== undefined && (variable.pointer || variable.array));
}

/** A chain such as `a + b + c` nests to the left, and is followed without recursion. `p + n` names a place in `p`. */
function readBinary(reader: Reader, node: SyntaxNode): Place {
  const chain: SyntaxNode[] = [];
  let leftmost = node;
  for (; leftmost.type === "binary_expression" && leftmost.children.length === 2; leftmost = leftmost.children[0]) {
    chain.push(leftmost);
  }
  if (chain.length === 0) return readOther(reader, node);
  let place = locate(reader, leftmost);
  const stream = place.variable?.name ?? "";
  for (const link of chain.reverse()) {
    const operator = operatorOf(reader.file, link);
    if (operator === "+" || operator === "-") {
      const right = locate(reader, link.children[1]);
      const swap = operator === "+" && isPointer(right) && !isPointer(place);
      readPlace(reader, swap ? place : right);
      if (swap) place = right;
      continue;
    }
    readPlace(reader, place);
    place = placeAt(undefined);
    if (isLogical(operator)) readConditionally(reader, link.children[1]);
    else if (operator === ">>" && /^(std::)?w?cin$/.test(stream)) mayChange(reader, locate(reader, link.children[1]));
    else read(reader, link.children[1]);
  }
  return place;
}

/** With no tree to go by, every name that is not a member or a callee is read, and one before `=` may be set. */
function readUnparsed(reader: Reader, node: SyntaxNode): void {
  const { file } = reader;
  for (let i = node.first; i <= node.last; i++) {
    const { kind, text } = file.tokens[i];
    if (kind !== "identifier" || file.hidden[i] || /^(\.|->)$/.test(file.tokens[i - 1]?.text ?? "")) continue;
    const next = wordAfter(file, i);
    if (next === "(") reader.effects.calls.push({ name: text, method: false, operands: [], token: i });
    else if (next === "=") record(reader, "mayDefine", reader.scopes.resolve(text));
    else readPlace(reader, placeAt(reader.scopes.resolve(text)));
  }
}

function readOther(reader: Reader, node: SyntaxNode): Place {
  switch (node.type) {
    case "type_identifier":
      // Without headers, `sizeof(x)` and `Lock guard(x)` may take a variable for a type.
      return placeAt(reader.scopes.local(nameOf(reader.file, node)));
    case "sizeof_expression": {
      // A lone name that the function does not declare is far more often a type than a global.
      const isLoneName = node.last - node.first === 3 && wordAfter(reader.file, node.first) === "(";
      if (!isLoneName || reader.scopes.local(wordAfter(reader.file, node.first + 1))) read(reader, node.children[0]);
      break;
    }
    case "conditional_expression":
      readValue(reader, node);
      break;
    case "compound_statement":
      return placeAt(reader.readBlock(node));
    case "declaration":
    case "parameter_declaration":
      declare(reader, node, "local");
      break;
    case "lambda_expression": {
      const scope = reader.scopes.open();
      for (const part of node.children) readConditionally(reader, part);
      reader.scopes.close(scope);
      break;
    }
    case "new_expression":
      readNew(reader, node);
      break;
    case "delete_expression":
      readDelete(reader, node);
      break;
    case "gnu_asm_output_operand":
      for (const operand of node.children.slice(-1)) modify(reader, locate(reader, operand));
      break;
    case "unparsed_statement":
      readUnparsed(reader, node);
      break;
    case "struct_specifier":
    case "union_specifier":
    case "class_specifier":
    case "enum_specifier":
    case "concatenated_string":
    case "function_definition":
    case "attribute_specifier":
      break;
    default:
      for (const child of node.children) read(reader, child);
  }
  return placeAt(undefined);
}
