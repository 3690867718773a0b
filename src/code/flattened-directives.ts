/**
 * Finds the end of a directive that has lost its line break, as in ReVeal's `# ifdef X f ( ) ; # endif g ( ) ;`.
 * The directive's own grammar decides. For a macro's body that is a guess: one expression or one block.
 */

import { statementKeywords, wordSet } from "./keywords.ts";
import type { Token } from "./syntax.ts";

/** The token so many places after the directive's name. */
type Peek = (index: number) => Token | undefined;

export const directiveNames = wordSet(`
  if ifdef ifndef elif elifdef elifndef else endif define undef include include_next import line pragma error warning`);

const prefixOperators = wordSet("! ~ - + sizeof defined");
const binaryOperators = wordSet("|| && == != < > <= >= + - / % << >> | ^");
/** In `# if A * p = 0 ;` these more likely start the code than continue the condition. */
const macroOperators = wordSet("* & ? : . -> ##");

/** How many tokens after its name belong to a directive. */
export function operandCount(name: string, peek: Peek): number {
  switch (name) {
    case "else":
    case "endif":
      return 0;
    case "if":
    case "elif":
      return expressionEnd(peek, 0, false);
    case "line":
      return peek(1)?.kind === "string" ? 2 : 1;
    case "define":
      return definitionEnd(peek);
    case "pragma":
      return pragmaEnd(peek);
    case "error":
    case "warning":
      return peek(0)?.kind === "string" ? 1 : indexWhere(peek, 0, (token) => startsCode(token) || token.text === ";");
    default:
      return peek(0)?.text === "<" ? indexWhere(peek, 0, (token) => token.text === ">") + 1 : 1;
  }
}

function startsCode(token: Token): boolean {
  return token.text === "#" || token.text === "}" || statementKeywords.has(token.text);
}

function indexWhere(peek: Peek, from: number, found: (token: Token) => boolean): number {
  let at = from;
  for (let token = peek(at); token && !found(token); token = peek(at)) at++;
  return at;
}

function groupEnd(peek: Peek, open: number): number {
  let depth = 0;
  const closes = ({ text }: Token): boolean => {
    if (text === "(" || text === "{" || text === "[") depth++;
    else if (text === ")" || text === "}" || text === "]") depth--;
    return depth === 0;
  };
  return indexWhere(peek, open, closes) + 1;
}

function expressionEnd(peek: Peek, from: number, inMacro: boolean): number {
  let end = from;
  for (let at = from; ; at = end + 1) {
    while (prefixOperators.has(peek(at)?.text ?? "")) at++;
    const operand = peek(at);
    if (operand?.text === "(") end = groupEnd(peek, at);
    else if (!operand || operand.kind === "punctuation" || operand.kind === "keyword") return end;
    else end = at + 1;
    if (operand.kind === "identifier" && peek(end)?.text === "(" && peek(end + 1)?.kind !== "keyword") {
      end = groupEnd(peek, end);
    }
    while (inMacro && continuesOperand(peek, end)) end = groupEnd(peek, end);
    const next = peek(end)?.text ?? "";
    if (!binaryOperators.has(next) && !(inMacro && macroOperators.has(next))) return end;
  }
}

/** A subscript, a call, a literal joined to the last, or what follows a cast. */
function continuesOperand(peek: Peek, at: number): boolean {
  const token = peek(at);
  if (token?.kind === "string" || token?.text === "[") return true;
  if (peek(at - 1)?.text !== ")") return false;
  const followsCast = /^(?:\*|int|long|char|\w+_t)$/.test(peek(at - 2)?.text ?? "");
  return token?.text === "(" ? peek(at + 1)?.text !== "void" : followsCast && token?.kind !== "punctuation";
}

function definitionEnd(peek: Peek): number {
  const parametersEnd = indexWhere(
    peek,
    2,
    ({ kind, text }) => kind !== "identifier" && text !== "," && text !== "...",
  );
  const body = peek(1)?.text === "(" && peek(parametersEnd)?.text === ")" ? parametersEnd + 1 : 1;
  const opening = peek(body)?.text;
  if (opening === "{") return groupEnd(peek, body);
  if (opening === "if") {
    const block = groupEnd(peek, body + 1);
    return peek(block)?.text === "{" ? groupEnd(peek, block) : body;
  }
  if (opening === "do" && peek(body + 1)?.text === "{") return groupEnd(peek, groupEnd(peek, body + 1) + 1);
  const end = expressionEnd(peek, body, true);
  // What is assigned to or ends a statement is code that follows an empty macro.
  return /^(?:[-+|&]?=|;|\+\+|--)$/.test(peek(end)?.text ?? "") ? body : end;
}

function pragmaEnd(peek: Peek): number {
  if (peek(1)?.text === "diagnostic") return peek(3)?.kind === "string" ? 4 : 3;
  if (peek(0)?.text !== "omp") return peek(1)?.text === "(" ? groupEnd(peek, 1) : 1;
  let at = 1;
  for (let word = peek(at); word && word.kind !== "punctuation"; word = peek(at)) {
    const next = peek(at + 1)?.text ?? "";
    if (word.text === "for" ? next === "(" : !/^(?:[\w(#{]|$)/.test(next)) break;
    at = next === "(" ? groupEnd(peek, at + 1) : at + 1;
  }
  return at;
}
