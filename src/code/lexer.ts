/** Splits C or C++ text into tokens. It accepts any text, and knows the layouts that datasets have mangled. */

import { directiveNames, operandCount } from "./flattened-directives.ts";
import { codeAt, isLineBreak, isSpace, type Layout, matchEnd, scanToken, spliceEnd } from "./scanner.ts";
import type { Token } from "./syntax.ts";

const spacedColons = /:(?: :)+(?!:)/y;
const headerName = /#[ \t]*(?:include|import)\w*[ \t]*<[^<>\r\n]*>/y;

/** Every token of a text, comments and directives included. A comment that ends a directive's line is its own token. */
export function lex(text: string, keepsComments = true): Token[] {
  const layout = layoutOf(text);
  const tokens: Token[] = [];
  let line = 1;
  let startsLine = true;
  let at = 0;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (isSpace(code)) {
      at++;
      if (code === 10 || (code === 13 && codeAt(text, at) !== 10)) {
        line++;
        startsLine = true;
      }
      continue;
    }
    let end = code === 92 ? spliceEnd(text, at, layout) : at;
    if (end === at) {
      const token = scanToken(text, at, line, layout);
      if (token.text === "#") extendDirective(token, text, startsLine, layout);
      else if (token.text === ":") joinColons(token, text, layout);
      if (token.kind !== "comment") startsLine = false;
      if (keepsComments || token.kind !== "comment") tokens.push(token);
      end = token.end;
      if (isOneLine(token)) at = end;
    }
    for (; at < end; at++) {
      const inner = text.charCodeAt(at);
      if (inner === 10 || (inner === 13 && codeAt(text, at + 1) !== 10)) line++;
    }
  }
  return tokens;
}

function isOneLine({ kind, text, start, end }: Token): boolean {
  return kind === "punctuation" || ((kind === "identifier" || kind === "keyword") && text.length === end - start);
}

/** The tokens after a directive's `#`, less comments: its name, then its operands. Offsets are into its own text. */
export function directiveTokens(directive: Token): Token[] {
  const layout = { spacedOut: () => true, doubled: () => true };
  const tokens: Token[] = [];
  let token = tokenAfter(directive.text, 1, layout);
  for (; token; token = tokenAfter(directive.text, token.end, layout)) {
    if (token.kind !== "comment") tokens.push(token);
  }
  return tokens;
}

function layoutOf(text: string): Layout {
  let spacedOut: boolean | undefined;
  let doubled: boolean | undefined;
  return {
    spacedOut: () => (spacedOut ??= isSpacedOut(text)),
    doubled: () => (doubled ??= isDoubled(text)),
  };
}

/** Hardly any token touches the next. A mangled raw string makes a few do so; in ordinary code most do. */
function isSpacedOut(text: string): boolean {
  const layout = { spacedOut: () => true, doubled: () => false };
  let touching = 0;
  let count = 0;
  for (let token = tokenAfter(text, 0, layout); token; token = tokenAfter(text, token.end, layout)) {
    count++;
    if (token.kind === "comment" || token.end === text.length || isSpace(text.charCodeAt(token.end))) continue;
    if (++touching > 40 + count / 10) return false;
  }
  return touching <= count / 10;
}

function isDoubled(text: string): boolean {
  const runs = text.replaceAll("\r\n", "\n").match(/[\r\n]+/g) ?? [];
  return runs.filter((run) => run.length === 1).length < runs.length / 4;
}

function tokenAfter(text: string, from: number, layout: Layout, withinLine = false): Token | undefined {
  let at = from;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (withinLine && isLineBreak(code)) break;
    const next = isSpace(code) ? at + 1 : spliceEnd(text, at, layout);
    if (next === at) return scanToken(text, at, 0, layout);
    at = next;
  }
  return undefined;
}

/** ReVeal writes `::` as `: :`. An odd run starts with a single colon, as in `a ? b : ::c`. */
function joinColons(colon: Token, text: string, layout: Layout): void {
  if (!text.startsWith(" :", colon.end) || !layout.spacedOut()) return;
  const length = matchEnd(spacedColons, text.slice(colon.start, colon.start + 8), 0);
  if (length % 4 !== 3) return;
  colon.text = "::";
  colon.end += 2;
}

function extendDirective(hash: Token, text: string, startsLine: boolean, layout: Layout): void {
  const name = tokenAfter(text, hash.end, layout, true);
  const mayShareLine = name && name.start > hash.end && directiveNames.has(name.text) && layout.spacedOut();
  const end = startsLine ? lineEnd(text, Math.max(hash.end, matchEnd(headerName, text, hash.start)), layout) : -1;
  const ownsLine = startsLine && (!mayShareLine || (end < text.length && !";{}".includes(text[end - 1])));
  if (ownsLine) hash.end = end;
  else if (mayShareLine) hash.end = flattenedEnd(name, text, layout);
  else return;
  hash.kind = "directive";
  hash.text = text.slice(hash.start, hash.end);
}

/** The end of the line's last token that is not a comment. */
function lineEnd(text: string, from: number, layout: Layout): number {
  let end = from;
  for (let token = tokenAfter(text, from, layout, true); token; token = tokenAfter(text, token.end, layout, true)) {
    if (token.kind !== "comment") end = token.end;
  }
  return end;
}

function flattenedEnd(name: Token, text: string, layout: Layout): number {
  const operands: Token[] = [];
  let last: Token | undefined = name;
  const peek = (index: number): Token | undefined => {
    while (last && operands.length <= index) {
      // Spacing out breaks lines only after these three, so any other break is the directive's own.
      last = tokenAfter(text, last.end, layout, !";{}".includes(last.text));
      if (last && last.kind !== "comment" && last.text !== "\\") operands.push(last);
      if (directiveNames.has(last?.text ?? "") && operands.at(-2)?.text === "#") {
        operands.length -= 2;
        last = undefined;
      }
    }
    return operands[index];
  };
  const count = operandCount(name.text, peek);
  peek(count - 1);
  return (operands[Math.min(count, operands.length) - 1] ?? name).end;
}
