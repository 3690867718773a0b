/** Cuts a SARD or Juliet test case into functions, and labels them from its manifest or their names. */

import { basename } from "node:path";
import { distinct } from "../../base/collections.ts";
import type { Program, ProgramFunction } from "../../code/program.ts";
import type { ParsedFile, ParsedFunction } from "../../code/syntax.ts";
import type { ProgramItem } from "../item.ts";
import type { Drop, DropReason, Label, Sample } from "../sample.ts";

export interface CutFunction {
  fn: ProgramFunction;
  sample: Sample;
}

/** `bad` or `good` as a whole part of a name: `goodG2B`, `helperBad`, `x_01_bad`, but not `badge`. */
const verdicts = /(?:(?<![A-Za-z])(?:bad|good)|Bad|Good)(?:sink|source)?(?![a-z])|(?<![A-Z])(?:BAD|GOOD)(?![A-Z])/g;

/** The last verdict in the name counts, so a method's own outranks its class's. A method with none takes its file's. */
function labelByName({ name }: ParsedFunction, path: string): Label | undefined {
  const verdict = (name.includes("::") ? `${basename(path)} ${name}` : name).match(verdicts)?.at(-1);
  return verdict === undefined ? undefined : /^bad/i.test(verdict) ? 1 : 0;
}

function flawLinesOf({ flaws }: ProgramItem, { path }: ParsedFile): number[] {
  return flaws && Object.hasOwn(flaws, path) ? flaws[path] : [];
}

function holds({ startLine, endLine }: ParsedFunction, line: number): boolean {
  return startLine <= line && line <= endLine;
}

/** The label of a function that holds no flaw line, or why it has none. */
function labeller(
  item: ProgramItem,
  files: ParsedFile[],
): (parsed: ParsedFunction, file: ParsedFile) => Label | DropReason {
  const hasFlawLines = Object.values(item.flaws ?? {}).some((lines) => lines.length > 0);
  const namesAFlaw = files.some(({ functions, path }) => functions.some((parsed) => labelByName(parsed, path) === 1));
  if (!item.flaws || (!hasFlawLines && namesAFlaw))
    return (parsed, { path }) => labelByName(parsed, path) ?? "unlabelled";
  // A flaw outside every function, as in a macro or a global, may be any function's.
  const isPlaced = files.some((file) =>
    flawLinesOf(item, file).some((line) => file.functions.some((parsed) => holds(parsed, line))),
  );
  return (parsed, { path }) => {
    const named = labelByName(parsed, path);
    if (named === 1) return "flaw-elsewhere";
    return named ?? (isPlaced || !hasFlawLines ? 0 : "unlabelled");
  };
}

/** The function's text, from its head to its closing brace. */
export function codeOf({ file, parsed: { node } }: ProgramFunction): string {
  return file.text.slice(file.tokens[node.first].start, file.tokens[node.last].end);
}

export function cutProgram(item: ProgramItem, program: Program): { functions: CutFunction[]; drops: Drop[] } {
  const functions: CutFunction[] = [];
  const drops = program.files.flatMap(({ path, refused }): Drop[] =>
    refused ? [{ reason: "too-large", where: path, detail: refused }] : [],
  );
  const labelOf = labeller(item, program.files);
  for (const fn of program.functions) {
    const { file, parsed } = fn;
    const flawLines = distinct(flawLinesOf(item, file).filter((line) => holds(parsed, line))).sort((a, b) => a - b);
    const label = flawLines.length > 0 ? 1 : labelOf(parsed, file);
    if (typeof label === "string") {
      drops.push({ reason: label, where: `${file.path}, line ${parsed.startLine}`, detail: parsed.name });
      continue;
    }
    const sample: Sample = {
      id: `${item.id}/${basename(file.path)}:${parsed.name}`,
      code: codeOf(fn),
      label,
      ...(flawLines.length > 0 && { flawLines: flawLines.map((line) => line - parsed.startLine + 1) }),
      ...item.provenance,
      group: item.provenance.group ?? item.id,
    };
    functions.push({ fn, sample });
  }
  if (functions.length + drops.length === 0) drops.push({ reason: "empty", where: item.id, detail: "no function" });
  return { functions, drops };
}
