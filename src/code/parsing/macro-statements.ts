/** Statements that start with a macro which C's grammar has no place for: a loop, a branch, or one with no semicolon. */

import { statementKeywords } from "../keywords.ts";
import { annotationRank, isBranchName, isLoopName } from "../repair/macro-names.ts";
import type { SyntaxNode } from "../syntax.ts";
import { type Code, inField, isName, isWord, macroEnd, nodeOf, unparsed, variablesOf } from "./code.ts";
import { parseExpression } from "./fragments.ts";
import { type Cursor, isAt, parseBody, parseElse } from "./statements.ts";

export function parseMacroStatement(cursor: Cursor): SyntaxNode | undefined {
  const { code, at, to } = cursor;
  if (!isName(code, at)) return undefined;
  const end = macroEnd(code, at);
  const next = end < to ? code.words[end] : "}";
  const name = code.words[at];
  const hasArguments = end > at + 1;
  if (next === "{" || next === "*" || next === "(" || (end < to && code.tokens[end].kind !== "punctuation")) {
    const heads = hasArguments
      ? next === "{" || isLoopName(name) || isBranchName(name)
      : next === "{" && isLoopName(name);
    if (heads && (next !== "*" || isLoopName(name))) return parseMacroHead(cursor, end);
  }
  const endsStatement = next === "}" || next === "{" || statementKeywords.has(next);
  if (!endsStatement && !(hasArguments ? startsStatement(code, end) : startsMacroRun(cursor))) return undefined;
  // At the end of a text that is cut short, a name is only the start of a statement.
  if (end === code.words.length) return undefined;
  cursor.at = end;
  return macroStatement(code, at, end);
}

/** After `MACRO(x)`, anything but a name being declared (`LIST_OF(T) all;`) starts another statement. */
function startsStatement(code: Code, at: number): boolean {
  if (!isName(code, at)) return isWord(code, at);
  const next = code.words[at + 1];
  return next === "=" ? variablesOf(code).get(code.words[at]) !== at : next !== ";" && next !== ",";
}

/** `LOCK TRACE return x;` */
function startsMacroRun({ code, at, to }: Cursor): boolean {
  let end = at;
  for (let left = 20; left > 0 && end < to && isName(code, end) && annotationRank(code.words[end]) > 0; left--) {
    end = macroEnd(code, end);
  }
  return end > at && (end === to || statementKeywords.has(code.words[end]));
}

export function macroStatement(code: Code, from: number, to: number): SyntaxNode {
  const use = parseExpression(code, from, to);
  code.repairs++;
  return use ? nodeOf(code, "expression_statement", from, to, [use]) : unparsed(code, from, to);
}

/** A head is a loop unless its name or an `else` says otherwise. */
function parseMacroHead(cursor: Cursor, end: number): SyntaxNode {
  const { code, at: from } = cursor;
  const name = code.words[from];
  const use = parseExpression(code, from, end) ?? unparsed(code, from, end);
  cursor.at = end;
  code.repairs++;
  const children = [inField("condition", use), parseBody(cursor, "body")];
  const branches = isBranchName(name) || (isAt(cursor, "else") && !isLoopName(name));
  if (branches && isAt(cursor, "else")) children.push(parseElse(cursor));
  return nodeOf(code, branches ? "macro_branch" : "macro_loop", from, cursor.at, children);
}
