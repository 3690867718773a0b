/** Rewrites a sample without comments, includes, give-away names or blank lines, and moves its flaw lines along. */

import { distinct } from "../../base/collections.ts";
import { directiveTokens, lex } from "../../code/lexer.ts";
import { createMask, detectorTokens, type Mask } from "../../code/normalise.ts";
import { withoutSplices } from "../../code/scanner.ts";
import type { Token } from "../../code/syntax.ts";
import type { Sample } from "../../datasets/sample.ts";

/** Text to write in place of code[start .. end). */
interface Piece {
  text: string;
  start: number;
  end: number;
  /** Inside a directive, where a line break needs a backslash. */
  continues?: boolean;
}

/** Only a raw string keeps its line breaks. In any other literal they are splices, or damage. */
function textOf(token: Token, mask: Mask): string {
  const isBroken = /[\r\n]/.test(token.text) && !/^\w*R"/.test(token.text);
  return mask(isBroken ? { ...token, text: withoutSplices(token.text).replace(/[\r\n]/g, "") } : token);
}

function piecesOf(token: Token, mask: Mask): Piece[] {
  const { kind, start, end } = token;
  if (kind === "comment") return [];
  if (kind !== "directive") return [{ text: textOf(token, mask), start, end }];
  if (detectorTokens([token]).length === 0) return [];
  const inner = directiveTokens(token).map(
    (word): Piece => ({ text: textOf(word, mask), start: start + word.start, end: start + word.end, continues: true }),
  );
  return [{ text: "#", start, end: start + 1 }, ...inner];
}

/** The stripped code, and for each 1-based line that held something kept, the line where that now stands. */
function stripCode(code: string, mask: Mask): { code: string; moved: Map<number, number> } {
  const lineEnds = Array.from(code.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length);
  const moved = new Map<number, number>();
  let stripped = "";
  let oldLine = 1;
  let newLine = 1;
  let previousEnd = 0;
  for (const { text, start, end, continues } of lex(code).flatMap((token) => piecesOf(token, mask))) {
    const previousLine = oldLine;
    while (lineEnds[oldLine - 1] <= start) oldLine++;
    if (stripped !== "" && oldLine > previousLine) {
      const indent = /^[ \t]*/.exec(code.slice(lineEnds[oldLine - 2], start))?.[0];
      stripped += `${continues ? " \\" : ""}\n${indent}`;
      newLine++;
    } else if (stripped !== "" && start > previousEnd) {
      const gap = code.slice(previousEnd, start);
      stripped += /^[ \t]+$/.test(gap) ? gap : " ";
    }
    stripped += text;
    moved.set(oldLine, newLine);
    while (lineEnds[oldLine - 1] < end) moved.set(++oldLine, /[\r\n]/.test(text) ? ++newLine : newLine);
    previousEnd = end;
  }
  return { code: stripped, moved };
}

/** A flaw line that held no code is left out, as is the split that the sample came with. */
export function stripSample(sample: Sample): Sample {
  const { flawLines = [], flawLinesInferred, slice, split: _, ...rest } = sample;
  const mask = createMask();
  const { code, moved } = stripCode(sample.code, mask);
  const lines = distinct(flawLines.flatMap((line) => moved.get(line) ?? []));
  const stripped: Sample = { ...rest, code };
  if (lines.length > 0) Object.assign(stripped, { flawLines: lines, flawLinesInferred });
  if (slice) {
    const anchor = slice.anchor && stripCode(slice.anchor, mask).code;
    stripped.slice = { ...slice, anchor, line: slice.line && moved.get(slice.line) };
  }
  return stripped;
}
