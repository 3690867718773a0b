/** Parses one function definition, and records it. */

import { isUpperCase } from "../repair/macro-names.ts";
import type { SyntaxNode } from "../syntax.ts";
import { type Code, find, hide, inField, isName, nodeOf, skip, templateEnd, unparsed } from "./code.ts";
import { build, match, parseFragment } from "./fragments.ts";
import { itemsOf } from "./groups.ts";
import { type Head, nameOf } from "./heads.ts";
import { settings } from "./settings.ts";
import { holdsParameters } from "./shape.ts";
import { parseStatements, parseTry } from "./statements.ts";

/** `body` is the position of its `{` or `try`. `owner` names the class that the definition stands in. */
export function parseFunction(code: Code, head: Head, body: number, to: number, owner?: string): SyntaxNode {
  const { repairs, losses } = code;
  const place = code.functions.length;
  const children = parseHead(code, head, body, owner !== undefined);
  children.push(inField("body", parseFunctionBody(code, body, to)));
  const node = nodeOf(code, "function_definition", head.from, to, children);
  const name = code.words[body - 1] !== ";" && isMacroHead(code, head) ? macroHeadName(code, head) : nameOf(code, head);
  code.functions.splice(place, 0, {
    name: owner ? `${owner}::${name}` : name,
    node,
    startLine: code.tokens[head.from].line,
    endLine: code.tokens[to - 1].line,
    parse: code.losses > losses ? "partial" : code.repairs > repairs ? "repaired" : "clean",
  });
  return node;
}

/** Where lines were lost, the body's `{` has no partner, or one that comes before the function's end. */
function parseFunctionBody(code: Code, open: number, to: number): SyntaxNode {
  if (code.words[open] === "try") {
    return nodeOf(code, "compound_statement", open, to, [parseTry({ code, at: open, to, inArgument: false })]);
  }
  if (code.partner[open] !== to - 1) code.losses++;
  const end = code.words[to - 1] === "}" && code.partner[to - 1] <= open ? to - 1 : to;
  return nodeOf(code, "compound_statement", open, to, parseStatements(code, open + 1, end));
}

function parseHead(code: Code, head: Head, body: number, inClass: boolean): SyntaxNode[] {
  const { words, partner } = code;
  const close = partner[head.parameters];
  if (words[body - 1] === ";") return oldStyleHead(code, head, body);
  if (isMacroHead(code, head)) {
    code.repairs++;
    return assembleHead(code, head, macroParameters(code, head), close + 1, body);
  }
  const isPlain = words[head.name] === "operator" || head.parameters === head.name + 1 || words[head.name + 1] === "<";
  if (!isPlain) return assembleHead(code, head, listedParameters(code, head), close + 1, body);
  let from = words[head.from] === "extern" && code.tokens[head.from + 1].kind === "string" ? head.from + 2 : head.from;
  while (words[from] === "template" && templateEnd(code, from + 1) > 0) from = templateEnd(code, from + 1);
  const choices = [inClass ? settings.methodHead : settings.head, settings.untypedHead];
  const found = match(code, from, body, choices, head.name);
  const nodes = found && build(code, found);
  if (nodes) {
    if (code.dialect === "c" && !nodes.some((node) => node.field === "type")) code.repairs++;
    return nodes;
  }
  return assembleHead(code, head, listedParameters(code, head), close + 1, body);
}

/** A head that the grammar cannot take whole: its return type if that parses, its name and its parameters. */
function assembleHead(code: Code, head: Head, parameters: SyntaxNode[], rest: number, body: number): SyntaxNode[] {
  const close = code.partner[head.parameters] + 1;
  const typeEnd = code.words[head.name - 1] === "(" ? head.name - 1 : head.name;
  const found = typeEnd === head.name ? match(code, head.from, head.name + 1, [settings.name], head.name) : undefined;
  const name = inField("declarator", nodeOf(code, "identifier", head.name, head.name + 1));
  const list = inField("parameters", nodeOf(code, "parameter_list", head.parameters, close, parameters));
  const declarator = inField("declarator", nodeOf(code, "function_declarator", head.name, close, [name, list]));
  hide(code, head.name + 1, head.parameters);
  const nodes = found && build(code, found);
  if (!nodes) {
    hide(code, head.from, head.name);
    code.repairs++;
  }
  const parts = nodes ? withDeclarator(nodes, declarator) : [declarator];
  // A constructor's initialisers are code. Anything else after the parameters is an annotation.
  if (find(code, ":", rest, body) < body) parts.push(unparsed(code, rest, body));
  else hide(code, rest, body);
  return parts;
}

/** Puts a function's declarator in the place of the bare name in `int * name`. */
function withDeclarator(nodes: SyntaxNode[], declarator: SyntaxNode): SyntaxNode[] {
  const outer = nodes.at(-1);
  if (outer?.type !== "pointer_declarator") return [...nodes.slice(0, -1), declarator];
  outer.children = withDeclarator(outer.children, declarator);
  outer.last = declarator.last;
  return nodes;
}

function parameterOf(code: Code, from: number, to: number): SyntaxNode | undefined {
  return parseFragment(code, from, to, [settings.parameter]);
}

/** The parameters one by one, so that a bad one costs only itself. */
function listedParameters(code: Code, { parameters }: Head): SyntaxNode[] {
  return itemsOf(code, parameters).map(([from, to]) => parameterOf(code, from, to) ?? unparsed(code, from, to));
}

/** `PHP_FUNCTION(strlen)`, `TEST_F(Ring, Wraps)`: the arguments start with a name rather than a declaration. */
function isMacroHead(code: Code, { name, parameters }: Head): boolean {
  const { words } = code;
  const startsWithName = isName(code, parameters + 1) && /^[,)]$/.test(words[parameters + 2]);
  const isMacro = isUpperCase(words[name]) && words[name - 1] !== "::" && parameters === name + 1;
  return isMacro && (startsWithName || holdsParameters(code, parameters) === false);
}

/** The macro with the one or two names that it is given, or else its first: `TEST_F(Ring,Wraps)`, `DEFINE2(resize)`. */
function macroHeadName(code: Code, { name, parameters }: Head): string {
  const { words, partner } = code;
  const end = partner[parameters] === parameters + 4 ? parameters + 4 : parameters + 2;
  return `${words[name]}(${words.slice(parameters + 1, end).join("")})`;
}

/** In `DEFINE2(resize, int, fd, long, len)` types and names alternate. Other arguments count if they declare a name. */
function macroParameters(code: Code, head: Head): SyntaxNode[] {
  const items = itemsOf(code, head.parameters).slice(1);
  const alternates = items.length === 2 * Number(/\d*$/.exec(code.words[head.name])?.[0]);
  const ranges = alternates ? items.flatMap(([from], i) => (i % 2 === 0 ? [[from, items[i + 1][1]]] : [])) : items;
  return ranges.flatMap(([from, to]) => (to > from + 1 && parameterOf(code, from, to)) || []);
}

/** K&R: `int f(a, b) int a; char *b; {`. The declarations are children of the definition, as in tree-sitter. */
function oldStyleHead(code: Code, head: Head, body: number): SyntaxNode[] {
  const names = itemsOf(code, head.parameters).map(([from, to]) => nodeOf(code, "identifier", from, to));
  const declarations = parseStatements(code, skip(code, head.parameters), body);
  return [...assembleHead(code, head, names, body, body), ...declarations];
}
