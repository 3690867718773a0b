/** The `inspect` command: the functions, features, slices and graphs of source files. */

import type { Context } from "../base/context.ts";
import { InputError, UsageError } from "../base/errors.ts";
import { counted, formatCount } from "../base/format.ts";
import type { AnchorKind, Features, Gadget, Slice, SliceStatement } from "../code/analysis.ts";
import { type GraphView, toDot } from "../code/flow/dot.ts";
import { wordsOf } from "../code/flow/nodes.ts";
import { memoised } from "../code/flow/procedure.ts";
import {
  featuresOf,
  gadgetsOf,
  graphOf,
  type Program,
  type ProgramFunction,
  slicesAtLine,
  slicesOf,
} from "../code/program.ts";
import type { ParsedFunction } from "../code/syntax.ts";
import { loadProgram, type SkippedFile } from "./source-tree.ts";

export interface InspectOptions extends Context {
  /** Slice at this line of the first file. */
  line?: number;
  /** Draw each function's control-flow or dependence graph; with `line`, only that of the function there. */
  graph?: GraphView;
  /** Cut VulDeePecker's code gadgets too. */
  gadgets?: boolean;
  /** Entries to add to the built-in list of sensitive calls. */
  sensitiveCalls?: string[];
}

export interface InspectedStatement {
  file: string;
  line: number;
  /** Its tokens, separated by spaces. */
  text: string;
}

export interface InspectedSlice {
  kind: AnchorKind;
  anchor: string;
  line: number;
  /** The first lines of its statements in the anchor's file, ascending. */
  lines: number[];
  statements: InspectedStatement[];
}

export interface InspectedFunction extends Pick<ParsedFunction, "name" | "startLine" | "endLine" | "parse"> {
  file: string;
  /** Null if the function was only partly recovered. */
  features: Features | null;
  slices: InspectedSlice[];
  gadgets?: (InspectedSlice & Pick<Gadget, "direction">)[];
  /** The limits that left something out of its slices or graph, in words. */
  limits: string[];
}

export interface Inspection {
  functions: InspectedFunction[];
  skipped: SkippedFile[];
  backward?: number[];
  forward?: number[];
  /** In Graphviz's DOT language. */
  graph?: string;
}

function ascending(lines: number[]): number[] {
  return [...new Set(lines)].sort((a, b) => a - b);
}

function describeStatement(statement: SliceStatement): InspectedStatement {
  return { file: statement.file.path, line: statement.line, text: wordsOf(statement.file, statement).join(" ") };
}

function describeFunction(program: Program, fn: ProgramFunction, withGadgets: boolean): InspectedFunction {
  const describe = memoised(describeStatement);
  const describeSlice = ({ kind, anchor, line, statements }: Slice): InspectedSlice => ({
    kind,
    anchor,
    line,
    lines: ascending(statements.filter(({ file }) => file === fn.file).map((statement) => statement.line)),
    statements: statements.map(describe),
  });
  const { name, startLine, endLine, parse } = fn.parsed;
  const { slices, limits } = slicesOf(program, fn);
  const gadgets = withGadgets ? gadgetsOf(program, fn) : undefined;
  return {
    file: fn.file.path,
    name,
    startLine,
    endLine,
    parse,
    features: featuresOf(program, fn),
    slices: slices.map(describeSlice),
    ...(gadgets && {
      gadgets: gadgets.slices.map((gadget) => ({ ...describeSlice(gadget), direction: gadget.direction })),
    }),
    limits: [...new Set([...limits, ...(gadgets?.limits ?? [])])],
  };
}

function functionsAt({ files: [file], functions }: Program, line: number): ProgramFunction[] {
  const lineCount = file.text.split(/\r\n?|\n/).length;
  if (!Number.isInteger(line) || line < 1 || line > lineCount) {
    throw new UsageError(`${file.path} has no line ${line}. Give --line a number from 1 to ${lineCount}.`);
  }
  return functions.filter((fn) => fn.file === file && fn.parsed.startLine <= line && line <= fn.parsed.endLine);
}

/** A result of this many statements is some hundreds of megabytes of JSON, near the longest string that Node can hold. */
const mostStatements = 2_000_000;

function describeAll(program: Program, options: InspectOptions): InspectedFunction[] {
  const total = program.functions.length;
  let size = 0;
  return program.functions.map((fn, done) => {
    options.onProgress?.({ stage: "slicing", done, total });
    const described = describeFunction(program, fn, options.gadgets ?? false);
    for (const { statements } of [...described.slices, ...(described.gadgets ?? [])]) size += statements.length;
    if (size > mostStatements) {
      throw new InputError(
        `The slices of these ${counted(total, "function")} hold over ${formatCount(mostStatements)} statements. Inspect fewer files at a time, or use convert --granularity slice.`,
      );
    }
    return described;
  });
}

/** Analyses the C and C++ files at `paths`, which may be folders, as one program. */
export async function inspect(paths: string | string[], options: InspectOptions = {}): Promise<Inspection> {
  const { program, skipped } = await loadProgram([paths].flat(), options);
  const { line, graph } = options;
  const chosen = line === undefined ? program.functions : functionsAt(program, line);
  const inspection: Inspection = { functions: describeAll(program, options), skipped };
  if (line !== undefined) {
    const slices = chosen.map((fn) => slicesAtLine(fn, line));
    inspection.backward = ascending(slices.flatMap(({ backward }) => backward));
    inspection.forward = ascending(slices.flatMap(({ forward }) => forward));
  }
  if (graph) {
    const graphs = new Map(chosen.map((fn) => [fn, graphOf(program, fn)]));
    for (const [index, described] of inspection.functions.entries()) {
      described.limits = [...new Set([...described.limits, ...(graphs.get(program.functions[index])?.limits ?? [])])];
    }
    inspection.graph = toDot(graphs, graph);
  }
  return inspection;
}
