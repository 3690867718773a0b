/** Statements that end at a semicolon: expressions, declarations and jumps. */

import { statementKeywords } from "../keywords.ts";
import type { SyntaxNode } from "../syntax.ts";
import { type Code, isClosing, isWord, nodeOf, skip, unparsed } from "./code.ts";
import { build, match, parseFragment } from "./fragments.ts";
import { parseFunction } from "./functions.ts";
import { findHead } from "./heads.ts";
import { settings } from "./settings.ts";
import type { Cursor } from "./statements.ts";

const statementOnly = [settings.statement];

export function parseSimpleStatement(cursor: Cursor): SyntaxNode {
  const { code, at: from, to } = cursor;
  const { words } = code;
  // The first brace that may open a block rather than a part of this statement.
  let block = -1;
  let end = from;
  for (; end < to && words[end] !== ";" && !interrupts(code, end, from); end = skip(code, end)) {
    if (words[end] !== "{" || words[end - 1] !== ")" || block >= 0) continue;
    block = end;
    const head = isDeclarationStart(code, from, end) ? findHead(code, from, end) : undefined;
    if (head && head.name > from) {
      cursor.at = skip(code, end);
      return parseFunction(code, head, end, cursor.at);
    }
  }
  const isTerminated = end < to && words[end] === ";";
  cursor.at = isTerminated || end === from || (end < to && isClosing(words[end])) ? end + 1 : end;
  let statement: SyntaxNode | undefined;
  if (isTerminated) statement = parseFragment(code, from, cursor.at, statementOnly) ?? parseOddJump(code, from, end);
  else if (end === to && cursor.inArgument) statement = parseOpenStatement(code, from, end);
  if (statement) return statement;
  if (block >= 0) cursor.at = block;
  return unparsed(code, from, cursor.at);
}

function parseOpenStatement(code: Code, from: number, to: number): SyntaxNode | undefined {
  const found = match(code, from, to, [settings.openStatement]);
  const children = found && build(code, found);
  const kind = statementKeywords.has(code.words[from]) ? code.words[from] : "expression";
  return children && nodeOf(code, `${kind}_statement`, from, to, children);
}

/** What no simple statement holds outside its brackets. */
function interrupts(code: Code, at: number, from: number): boolean {
  const { kind, text } = code.tokens[at];
  if (kind !== "keyword") return isClosing(text) || (text === "{" && code.partner[at] < 0);
  return at > from && statementKeywords.has(text) && !(text === "goto" && code.words[at + 1] === "(");
}

function isDeclarationStart(code: Code, from: number, to: number): boolean {
  for (let at = from; at < to; at = skip(code, at)) {
    if (!isWord(code, at) && !/^(?:[*&(]|::)$/.test(code.words[at])) return false;
  }
  return true;
}

/** `goto *target;` and `goto LABEL(x);` go to no known label. */
function parseOddJump(code: Code, from: number, semicolon: number): SyntaxNode | undefined {
  const target = code.words[from] === "goto" && parseFragment(code, from + 1, semicolon, [settings.expression]);
  if (!target) return undefined;
  code.repairs++;
  return nodeOf(code, "goto_statement", from, semicolon + 1, [target]);
}
