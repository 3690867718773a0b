/** Parses a fragment (a simple statement, a condition, an argument, a head) from its shape, repairing it if need be. */

import { repairsOf, withoutTypeArguments } from "../repair/shapes.ts";
import type { SyntaxNode } from "../syntax.ts";
import { type Code, descend, hide, inField, isName, macroEnd, nodeOf } from "./code.ts";
import type { Dialect, Setting } from "./grammars.ts";
import { groupParsers } from "./groups.ts";
import { settings } from "./settings.ts";
import { hole, type Shape, shapeOf, spell } from "./shape.ts";
import { cell, names, rowLength, type ShapeTree } from "./shape-tree.ts";

/** A shape that parsed. What was left out of it is still to be parsed. */
export interface Match {
  tree: ShapeTree;
  shape: Shape;
  /** The shape before repair, and the end of its tokens. */
  written: Shape;
  to: number;
}

/** The first of the settings in which a range parses. `name` is the position of a name that no repair may drop. */
export function match(code: Code, from: number, to: number, choices: Setting[], name = -1): Match | undefined {
  if (from >= to) return undefined;
  const inBlock = choices[0] !== settings.definition && choices[0] !== settings.member && name < 0;
  const written = shapeOf(code, from, to, inBlock);
  // As written, a head might parse with the wrong name.
  const declaresWithMacro = name >= 0 || (choices[0] === settings.statement && startsWithPointerToMacro(code, from));
  const shape = declaresWithMacro ? withoutTypeArguments(written, name) : written;
  const tree = parseIn(code, code.dialect, choices, shape);
  return tree ? { tree, shape, written, to } : matchRepaired(code, written, to, choices, name);
}

function parseIn(code: Code, dialect: Dialect, choices: Setting[], shape: Shape): ShapeTree | null {
  let tree: ShapeTree | null = null;
  for (let i = 0; i < choices.length && !tree; i++) tree = code.grammars.parse(dialect, choices[i], shape.words);
  return tree;
}

function matchRepaired(code: Code, written: Shape, to: number, choices: Setting[], name: number): Match | undefined {
  const repairs = [written];
  for (const shape of repairsOf(code, written, name)) {
    code.effortLeft -= shape.words.length;
    const tree = parseIn(code, code.dialect, choices, shape);
    if (tree) return { tree, shape, written, to };
    repairs.push(shape);
  }
  // A C++ function need not show a sign of it, and C has a few forms that only the other grammar knows.
  for (const shape of repairs) {
    const tree = parseIn(code, code.dialect === "c" ? "cpp" : "c", choices, shape);
    if (tree) return { tree, shape, written, to };
  }
  return undefined;
}

/** `STACK_OF(X) *p = …` would pass for a product. */
function startsWithPointerToMacro(code: Code, from: number): boolean {
  return code.words[from + 1] === "(" && code.words[macroEnd(code, from)] === "*" && isName(code, from);
}

/** The nodes of a match, or undefined if something inside its brackets does not parse. */
export function build(code: Code, found: Match): SyntaxNode[] | undefined {
  if (found.shape !== found.written) hideDropped(code, found);
  return buildChildren(code, found, 0);
}

export function parseFragment(code: Code, from: number, to: number, choices: Setting[]): SyntaxNode | undefined {
  const found = match(code, from, to, choices);
  return found && build(code, found)?.[0];
}

const expressionOnly = [settings.expression];

export function parseExpression(code: Code, from: number, to: number): SyntaxNode | undefined {
  return leafOf(code, from, to) ?? parseFragment(code, from, to, expressionOnly);
}

const leafTypes = new Map([
  ["a", "identifier"],
  ["0", "number_literal"],
  ['""', "string_literal"],
]);

/** Half of all arguments are one name or literal, and need no grammar. */
export function leafOf(code: Code, from: number, to: number): SyntaxNode | undefined {
  const type = to === from + 1 ? leafTypes.get(spell(code, from)) : undefined;
  return type === undefined ? undefined : nodeOf(code, type, from, to);
}

function hideDropped(code: Code, { shape, written, to }: Match): void {
  const kept = new Set(shape.starts);
  written.starts.forEach((start, i) => {
    if (!kept.has(start)) hide(code, start, written.starts[i + 1] ?? to);
  });
  code.repairs++;
}

function buildChildren(code: Code, found: Match, parent: number): SyntaxNode[] | undefined {
  const { tree } = found;
  const nodes: SyntaxNode[] = new Array(tree[parent + cell.childCount]);
  descend(code);
  let built = 0;
  for (let row = tree[parent + cell.children]; built < nodes.length; built++, row += rowLength) {
    const node = buildNode(code, found, row);
    if (!node) break;
    const field = tree[row + cell.field];
    nodes[built] = inField(field < 0 ? undefined : names[field], node);
  }
  code.nesting--;
  return built === nodes.length ? nodes : undefined;
}

function buildNode(code: Code, found: Match, row: number): SyntaxNode | undefined {
  const { tree } = found;
  const { words, starts } = found.shape;
  const type = names[tree[row + cell.type]];
  const first = tree[row + cell.first];
  const last = tree[row + cell.last];
  const from = starts[first];
  if (first === last) {
    if (words[first] === hole) return parseExpression(code, from, code.partner[from - 1]);
  } else if (code.partner[from] === starts[last]) {
    const parseGroup = groupParsers.get(type);
    if (parseGroup) return parseGroup(code, from);
  }
  if (tree[row + cell.childCount] === 0) return nodeOf(code, type, from, starts[last] + 1);
  const built = buildChildren(code, found, row);
  return built && nodeOf(code, type, from, starts[last] + 1, built);
}
