/** Slice labels, from flaw lines. */

import type { Slice, SliceStatement } from "../../code/analysis.ts";
import type { ProgramFunction } from "../../code/program.ts";
import type { ParsedFile } from "../../code/syntax.ts";
import type { Label } from "../sample.ts";

/** Where the flaws of a program are, as far as is known. */
export interface Flaws {
  lines: Map<ParsedFile, Set<number>>;
  /** Vulnerable functions in which no statement is known to be the flaw. */
  suspects: ProgramFunction[];
}

/** The functions of a vulnerable sample, and its flaw lines, counted in their file. */
export interface Vulnerability {
  functions: ProgramFunction[];
  lines: readonly number[];
}

function touches({ file, first, last }: Omit<SliceStatement, "line">, lines: ReadonlySet<number>): boolean {
  for (let i = first; i <= last; i++) if (!file.hidden[i] && lines.has(file.tokens[i].line)) return true;
  return false;
}

/** A flaw line that holds no statement (a brace, a comment, an unchosen `#if` arm) cannot clear any slice. */
export function flawsOf(vulnerabilities: Vulnerability[]): Flaws {
  const flaws: Flaws = { lines: new Map(), suspects: [] };
  for (const { functions, lines } of vulnerabilities) {
    const own = new Set(lines);
    const holdsFlaw = ({ file, flow }: ProgramFunction): boolean =>
      flow().nodes.some(({ kind, first, last }) => kind !== "exit" && touches({ file, first, last }, own));
    const isPlaced = own.size > 0 && functions.some(holdsFlaw);
    for (const fn of functions) {
      if (!isPlaced) flaws.suspects.push(fn);
      else flaws.lines.set(fn.file, new Set([...(flaws.lines.get(fn.file) ?? []), ...lines]));
    }
  }
  return flaws;
}

export function isFlaw(flaws: Flaws, statement: SliceStatement): boolean {
  const lines = flaws.lines.get(statement.file);
  return lines !== undefined && touches(statement, lines);
}

/** Vulnerable if it holds a flaw line. If not, unknown where it passes through a function with an unplaced flaw. */
export function sliceLabel(flaws: Flaws, { statements }: Slice): Label | null {
  if (statements.some((statement) => isFlaw(flaws, statement))) return 1;
  const isSuspect = ({ file, first }: SliceStatement): boolean =>
    flaws.suspects.some((fn) => fn.file === file && fn.parsed.node.first <= first && first <= fn.parsed.node.last);
  return statements.some(isSuspect) ? null : 0;
}
