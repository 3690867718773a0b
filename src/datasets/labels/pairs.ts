/** Flaw lines from a fix. */

import { lex } from "../../code/lexer.ts";
import { linesDependingOn } from "../../code/program.ts";
import type { Sample } from "../sample.ts";
import { changesOf } from "./changes.ts";
import type { Unit } from "./unit.ts";

/**
 * The lines that the fix removes or changes. If it only adds, the lines that depend on what it added; only then is the
 * fixed version parsed. Nothing if the versions differ only in layout, or if the fix deletes the whole function.
 */
export async function flawLinesFromFix(
  before: string,
  after: string,
  parseAfter: () => Promise<Unit>,
): Promise<Pick<Sample, "flawLines" | "flawLinesInferred">> {
  const afterTokens = lex(after);
  if (afterTokens.every((token) => token.kind === "comment")) return {};
  const { removed, added, linesBefore } = changesOf(lex(before), afterTokens);
  if (removed.length > 0) return { flawLines: removed };
  if (added.length === 0) return {};
  const { program, functions } = await parseAfter();
  const flawLines = linesBefore(functions.flatMap((fn) => linesDependingOn(program, fn, added)));
  return flawLines.length > 0 ? { flawLines, flawLinesInferred: true } : {};
}

/** Big-Vul's marker, and the line below it: one that the fix deletes, or one that it adds, commented out. */
const markedLine = /^[ \t]*\/\/(fix_)?flaw_line_below:[ \t]*(?:\r\n?|\n)+(.*)/gm;

/** The fixed version that marker comments describe; undefined if there are none. */
export function fixFromMarkers(code: string): string | undefined {
  if (!code.includes("flaw_line_below:")) return undefined;
  return code.replace(markedLine, (_, isAdded, line: string) => (isAdded ? line.replace(/^\s*\/\//, "") : ""));
}
