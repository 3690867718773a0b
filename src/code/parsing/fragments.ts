/** Parses a fragment (a simple statement, a condition, an argument, a head) from its shape, repairing it if need be. */

import { repairsOf, withoutTypeArguments } from "../repair/shapes.ts";
import type { SyntaxNode } from "../syntax.ts";
import { type Code, descend, hide, inField, isName, macroEnd, nodeOf } from "./code.ts";
import type { Dialect, Setting, ShapeNode } from "./grammars.ts";
import { groupParsers } from "./groups.ts";
import { settings } from "./settings.ts";
import { hole, type Shape, shapeOf, spell } from "./shape.ts";

/** A shape that parsed. What was left out of it is still to be parsed. */
export interface Match {
  nodes: ShapeNode[];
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
  const nodes = parseIn(code, code.dialect, choices, shape);
  return nodes ? { nodes, shape, written, to } : matchRepaired(code, written, to, choices, name);
}

function parseIn(code: Code, dialect: Dialect, choices: Setting[], shape: Shape): ShapeNode[] | null {
  let nodes: ShapeNode[] | null = null;
  for (let i = 0; i < choices.length && !nodes; i++) nodes = code.grammars.parse(dialect, choices[i], shape.words);
  return nodes;
}

function matchRepaired(code: Code, written: Shape, to: number, choices: Setting[], name: number): Match | undefined {
  const repairs = [written];
  for (const shape of repairsOf(code, written, name)) {
    code.effortLeft -= shape.words.length;
    const nodes = parseIn(code, code.dialect, choices, shape);
    if (nodes) return { nodes, shape, written, to };
    repairs.push(shape);
  }
  // A C++ function need not show a sign of it, and C has a few forms that only the other grammar knows.
  for (const shape of repairs) {
    const nodes = parseIn(code, code.dialect === "c" ? "cpp" : "c", choices, shape);
    if (nodes) return { nodes, shape, written, to };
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
  return buildAll(code, found, found.nodes);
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

function buildAll(code: Code, found: Match, shapeNodes: ShapeNode[]): SyntaxNode[] | undefined {
  const nodes: SyntaxNode[] = new Array(shapeNodes.length);
  descend(code);
  let built = 0;
  for (; built < nodes.length; built++) {
    const node = buildNode(code, found, shapeNodes[built]);
    if (!node) break;
    nodes[built] = inField(shapeNodes[built].field, node);
  }
  code.nesting--;
  return built === nodes.length ? nodes : undefined;
}

function buildNode(code: Code, found: Match, { type, first, last, children }: ShapeNode): SyntaxNode | undefined {
  const { words, starts } = found.shape;
  const from = starts[first];
  if (first === last) {
    if (words[first] === hole) return parseExpression(code, from, code.partner[from - 1]);
  } else if (code.partner[from] === starts[last]) {
    const parseGroup = groupParsers.get(type);
    if (parseGroup) return parseGroup(code, from);
  }
  if (children.length === 0) return nodeOf(code, type, from, starts[last] + 1);
  const built = buildAll(code, found, children);
  return built && nodeOf(code, type, from, starts[last] + 1, built);
}
