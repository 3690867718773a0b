/** Tells C++ from C by its tokens, since samples have no file extension. */

import { asmKeywords, cppKeywords } from "../keywords.ts";
import { type Code, isName, isWord, macroEnd, skip, templateEnd } from "./code.ts";
import type { Dialect } from "./grammars.ts";

export function dialectOf(code: Code): Dialect {
  for (let at = 0; at < code.words.length; at++) {
    const { kind, text } = code.tokens[at];
    if (kind === "keyword" && asmKeywords.has(text)) {
      // Its operands are separated by `::`.
      while (isWord(code, at + 1) || code.words[at + 1] === "goto") at++;
      if (code.words[at + 1] === "(") at = skip(code, at + 1) - 1;
    } else if (kind === "keyword" ? isCppKeywordUse(code, at) : kind === "punctuation" && isCppOperator(code, at)) {
      return "cpp";
    }
  }
  return "c";
}

function isCppKeywordUse(code: Code, at: number): boolean {
  const { words } = code;
  const next = words[at + 1] ?? "";
  switch (words[at]) {
    case "auto":
      return next === "&" || next === "&&" || next === "*" || words[at + 2] === "=" || words[at + 2] === ":";
    case "new":
      return isWord(code, macroEnd(code, at));
    case "try":
      return next === "{";
    case "delete":
    case "throw":
      if (next === "*" && /^[;{})]$/.test(words[at - 1])) return true;
      return /^[\w"']/.test(next) || (next === "[" && words[at + 2] === "]");
    case "public":
    case "protected":
    case "private":
      return next === ":" && /^[;{}]$/.test(words[at - 1]);
    case "operator":
      return words[at + 2] === "(" || words[at + 3] === "(" ? isWord(code, at - 1) || words[at - 1] === "&" : false;
    default:
      if (!cppKeywords.has(words[at])) return false;
      return isWord(code, at + 1) || (next === "<" && templateEnd(code, at + 1) > 0) || words[at + 1] === "{";
  }
}

/** `::`, or a statement that C would read as arithmetic: `T & x =`, `vector<T> v`. */
function isCppOperator(code: Code, at: number): boolean {
  const { words } = code;
  const word = words[at];
  if (word === "::") return true;
  if ((word !== "&" && word !== "<") || !isName(code, at - 1)) return false;
  if (!/^(?:[;{}]|const|static)$/.test(words[at - 2] ?? ";")) return false;
  return word === "&" ? isName(code, at + 1) && words[at + 2] === "=" : templateEnd(code, at) > 0;
}

/** In C, `new` and `class` are names like any other. */
export function releaseCppKeywords(code: Code): void {
  for (const token of code.tokens) {
    if (token.kind === "keyword" && cppKeywords.has(token.text)) token.kind = "identifier";
  }
}
