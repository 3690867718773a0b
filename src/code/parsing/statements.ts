/**
 * Splits a block into statements and gives them the nodes that tree-sitter would. Conditions and simple statements are
 * parsed one by one, so that an error costs only the statement that holds it.
 */

import type { SyntaxNode } from "../syntax.ts";
import { type Code, descend, find, hide, inField, isName, macroEnd, nodeOf, opens, skip, unparsed } from "./code.ts";
import { build, match, parseExpression } from "./fragments.ts";
import { parseParameters } from "./groups.ts";
import { limits, refuse } from "./limits.ts";
import { parseMacroStatement } from "./macro-statements.ts";
import { settings } from "./settings.ts";
import { parseSimpleStatement } from "./simple-statements.ts";

/** A place in a range of statements. Each parser moves `at` past what it reads. */
export interface Cursor {
  code: Code;
  at: number;
  to: number;
  /** In a macro's argument, the last statement needs no semicolon. */
  inArgument: boolean;
}

/** A block that is never closed runs to `limit`. */
export function parseBlock(code: Code, open: number, limit: number): SyntaxNode {
  const close = code.partner[open];
  if (close < 0) code.losses++;
  const statements = parseStatements(code, open + 1, close < 0 ? limit : close);
  return nodeOf(code, "compound_statement", open, close < 0 ? limit : close + 1, statements);
}

export function parseStatements(code: Code, from: number, to: number, inArgument = false): SyntaxNode[] {
  const cursor = { code, at: from, to, inArgument };
  const statements: SyntaxNode[] = [];
  while (cursor.at < to) statements.push(parseStatement(cursor));
  return statements;
}

function parseStatement(cursor: Cursor): SyntaxNode {
  descend(cursor.code);
  const statement = parseStructured(cursor) ?? parseMacroStatement(cursor) ?? parseSimpleStatement(cursor);
  cursor.code.nesting--;
  return statement;
}

function parseStructured(cursor: Cursor): SyntaxNode | undefined {
  const { code, at, to } = cursor;
  if (isName(code, at)) {
    if (!isLabel(cursor)) return undefined;
    return code.words[at + 1] === ":" ? parseLabelled(cursor) : parseCase(cursor);
  }
  switch (code.words[at]) {
    case "{":
      cursor.at = code.partner[at] < 0 ? to : code.partner[at] + 1;
      return parseBlock(code, at, to);
    case "if":
      return parseIf(cursor);
    case "for":
    case "while":
    case "switch":
      return parseHeaded(cursor);
    case "do":
      return parseDo(cursor);
    case "case":
    case "default":
      return parseCase(cursor);
    case "try":
      return code.words[at + 1] === "{" ? parseTry(cursor) : undefined;
    case "else":
      return unparsed(code, at, ++cursor.at);
    default:
      return undefined;
  }
}

/** `name:`, or a macro that stands for cases: `CASE_RANGE(3):`. */
function isLabel({ code, at, to }: Cursor): boolean {
  const end = macroEnd(code, at);
  return end < to && code.words[end] === ":";
}

function isAtCase(cursor: Cursor): boolean {
  if (!isName(cursor.code, cursor.at)) return isAt(cursor, "case") || isAt(cursor, "default");
  return cursor.code.words[cursor.at + 1] === "(" && isLabel(cursor);
}

export function isAt(cursor: Cursor, word: string): boolean {
  return cursor.at < cursor.to && cursor.code.words[cursor.at] === word;
}

/** The statement that a head governs. Where the text stops short, an unparsed one on the head's last token. */
export function parseBody(cursor: Cursor, field?: string): SyntaxNode {
  const { code, at, to } = cursor;
  return inField(field, at < to ? parseStatement(cursor) : unparsed(code, at - 1, at));
}

export function parseElse(cursor: Cursor): SyntaxNode {
  const from = cursor.at++;
  const body = parseBody(cursor);
  return inField("alternative", nodeOf(cursor.code, "else_clause", from, cursor.at, [body]));
}

const controlOnly = [settings.control];
const switchOnly = [settings.switch];

/** The nodes of the parentheses after a keyword. A macro may stand for them: `if EXPECTED(x)`. */
function parseControl(cursor: Cursor): SyntaxNode[] {
  const { code, at: keyword, to } = cursor;
  const open = keyword + (code.words[keyword + 1] === "constexpr" ? 2 : 1);
  let nodes: SyntaxNode[] | undefined;
  if (open < to && opens(code, open, "(")) {
    cursor.at = code.partner[open] + 1;
    const found = match(code, keyword, cursor.at, code.words[keyword] === "switch" ? switchOnly : controlOnly);
    nodes = found && build(code, found);
  } else if (open < to && isName(code, open)) {
    cursor.at = macroEnd(code, open);
    const macro = parseExpression(code, open, cursor.at);
    nodes = macro && [inField("condition", macro)];
    code.repairs++;
  } else {
    cursor.at = Math.min(open, to);
    while (cursor.at < to && !isAt(cursor, "{") && !isAt(cursor, ";")) cursor.at = skip(code, cursor.at);
  }
  return nodes ?? [inField("condition", unparsed(code, Math.min(open, cursor.at - 1), cursor.at))];
}

/** A chain of `else if` is read in a loop, so that its length is not a depth. */
function parseIf(cursor: Cursor): SyntaxNode {
  const { code } = cursor;
  const links: { from: number; children: SyntaxNode[] }[] = [];
  let alternative: SyntaxNode | undefined;
  for (;;) {
    links.push({ from: cursor.at, children: [...parseControl(cursor), parseBody(cursor, "consequence")] });
    if (links.length > limits.chain) refuse(limits.chain, "branches in a chain of `else if`");
    if (!isAt(cursor, "else")) break;
    if (code.words[cursor.at + 1] !== "if" || cursor.at + 1 === cursor.to) {
      alternative = parseElse(cursor);
      break;
    }
    cursor.at++;
  }
  for (let i = links.length - 1; ; i--) {
    const { from, children } = links[i];
    if (alternative) children.push(alternative);
    const statement = nodeOf(code, "if_statement", from, cursor.at, children);
    if (i === 0) return statement;
    alternative = inField("alternative", nodeOf(code, "else_clause", from - 1, cursor.at, [statement]));
  }
}

function parseHeaded(cursor: Cursor): SyntaxNode {
  const { code, at: from } = cursor;
  const children = [...parseControl(cursor), parseBody(cursor, "body")];
  const type = children.some((child) => child.field === "right") ? "for_range_loop" : `${code.words[from]}_statement`;
  return nodeOf(code, type, from, cursor.at, children);
}

function parseDo(cursor: Cursor): SyntaxNode {
  const { code } = cursor;
  const from = cursor.at++;
  const body = parseBody(cursor, "body");
  if (!isAt(cursor, "while")) {
    code.losses++;
    return nodeOf(code, "compound_statement", from, cursor.at, [inField(undefined, body)]);
  }
  const condition = parseControl(cursor);
  if (isAt(cursor, ";")) cursor.at++;
  else code.repairs++;
  return nodeOf(code, "do_statement", from, cursor.at, [body, ...condition]);
}

/** As in tree-sitter, a case holds the statements up to the next. A range, `case 1 ... 9`, keeps its lower end. */
function parseCase(cursor: Cursor): SyntaxNode | undefined {
  const { code, at: from, to } = cursor;
  let colon = from + 1;
  for (let pending = 0; colon < to && (code.words[colon] !== ":" || pending-- > 0); colon = skip(code, colon)) {
    if (code.words[colon] === "?") pending++;
    if (code.words[colon] === ";") return undefined;
  }
  if (colon >= to) return undefined;
  const children: SyntaxNode[] = [];
  if (code.words[from] !== "default") {
    const start = code.words[from] === "case" ? from + 1 : from;
    if (start === from) code.repairs++;
    const end = find(code, "...", from + 1, colon);
    if (end < colon) hide(code, end, colon);
    children.push(inField("value", parseExpression(code, start, end) ?? unparsed(code, from, colon)));
  }
  cursor.at = colon + 1;
  while (cursor.at < to && !isAtCase(cursor)) children.push(parseStatement(cursor));
  return nodeOf(code, "case_statement", from, cursor.at, children);
}

function parseLabelled(cursor: Cursor): SyntaxNode {
  const { code, at: from } = cursor;
  const children = [inField("label", nodeOf(code, "statement_identifier", from, from + 1))];
  cursor.at += 2;
  if (cursor.at < cursor.to && !isAtCase(cursor)) children.push(parseStatement(cursor));
  return nodeOf(code, "labeled_statement", from, cursor.at, children);
}

export function parseTry(cursor: Cursor): SyntaxNode {
  const { code } = cursor;
  const from = cursor.at++;
  const children = [parseBody(cursor, "body")];
  while (isAt(cursor, "catch") && opens(code, cursor.at + 1, "(")) {
    const keyword = cursor.at;
    cursor.at = macroEnd(code, keyword);
    const parameters = parseParameters(code, keyword + 1) ?? unparsed(code, keyword + 1, cursor.at);
    const parts = [inField("parameters", parameters), parseBody(cursor, "body")];
    children.push(nodeOf(code, "catch_clause", keyword, cursor.at, parts));
  }
  return nodeOf(code, "try_statement", from, cursor.at, children);
}
