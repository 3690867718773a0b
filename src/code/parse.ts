/**
 * Parses C and C++ as datasets hold it: with no headers, unknown macros, `#if` arms and lost lines.
 *
 * Brackets and keywords divide a file into definitions and statements. Tree-sitter parses each of those from its shape
 * (parsing/shape.ts), which is repaired if it fails. Nodes refer to the file's tokens, so no position ever moves.
 */

import { lex } from "./lexer.ts";
import { codeOf } from "./parsing/code.ts";
import { parseDefinitions } from "./parsing/definitions.ts";
import { dialectOf, releaseCppKeywords } from "./parsing/dialect.ts";
import { type Grammars, loadGrammars } from "./parsing/grammars.ts";
import { limits, Refusal, refuse } from "./parsing/limits.ts";
import { hideDirectives } from "./repair/directives.ts";
import { hideNoise } from "./repair/noise.ts";
import type { ParsedFile, ParseStatus, SourceFile, SyntaxNode, Token } from "./syntax.ts";

/** The parser accepts any text. A file past a limit comes back as "failed", with the reason in `refused`. */
export async function loadParser(): Promise<(file: SourceFile) => ParsedFile> {
  const grammars = await loadGrammars();
  return ({ path, text }) => {
    let tokens: Token[] = [];
    try {
      if (text.length > limits.characters) refuse(limits.characters, "characters");
      tokens = lex(text, false);
      if (tokens.length > limits.tokens) refuse(limits.tokens, "tokens");
      return { path, text, tokens, ...parseTokens(tokens, grammars) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const nothing = { hidden: new Uint8Array(tokens.length), root: rootOf(tokens, []), functions: [] };
      return { path, text, tokens, ...nothing, parse: "failed", refused: error.message };
    }
  };
}

function parseTokens(tokens: Token[], grammars: Grammars): Pick<ParsedFile, "hidden" | "root" | "functions" | "parse"> {
  const hidden = hideDirectives(tokens);
  hideNoise(tokens, hidden);
  const code = codeOf(tokens, hidden, grammars);
  code.dialect = dialectOf(code);
  if (code.dialect === "c") releaseCppKeywords(code);
  const root = rootOf(tokens, parseDefinitions(code, 0, code.tokens.length));

  const { functions } = code;
  const hasHidden = code.tokens.length < tokens.length;
  for (const parsed of hasHidden ? functions : []) {
    if (parsed.parse === "clean" && hidesCode(tokens, hidden, parsed.node)) parsed.parse = "repaired";
  }
  let parse: ParseStatus = "clean";
  if (functions.length === 0) parse = "failed";
  else if (code.losses > 0) parse = "partial";
  else if (code.repairs > 0 || (hasHidden && hidesCode(tokens, hidden, root))) parse = "repaired";
  return { hidden, root, functions, parse };
}

function rootOf(tokens: Token[], children: SyntaxNode[]): SyntaxNode {
  return { type: "translation_unit", field: undefined, first: 0, last: tokens.length - 1, children };
}

function hidesCode(tokens: Token[], hidden: Uint8Array, { first, last }: SyntaxNode): boolean {
  for (let i = first; i <= last; i++) if (hidden[i] && tokens[i].kind !== "directive") return true;
  return false;
}
