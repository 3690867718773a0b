/**
 * Parsed files analysed as one program: features, graphs and slices of each function. Every step is made when it is
 * first needed, so features alone cost no dependence analysis.
 */

import type { Features, Gadget, Slicing, StatementGraph } from "./analysis.ts";
import { countFeatures } from "./features/features.ts";
import { buildCallGraph, type CallGraph } from "./flow/call-graph.ts";
import { type Direction, reach } from "./flow/dependences.ts";
import { dependentLines, statementsOn } from "./flow/fix-lines.ts";
import { memoised, once, type ProgramFunction, programFunction } from "./flow/procedure.ts";
import { statementGraph } from "./flow/statement-graph.ts";
import { symbolsOf } from "./flow/symbols.ts";
import { type SensitiveCalls, sensitiveCallsWith } from "./sensitive-calls.ts";
import { createSlicer, type Slicer } from "./slices/slicer.ts";
import { cutGadgets, cutSlices } from "./slices/slices.ts";
import type { ParsedFile } from "./syntax.ts";

export type { ProgramFunction };

export interface Program {
  files: ParsedFile[];
  /** In order of file, then of position. */
  functions: ProgramFunction[];
  sensitiveCalls: () => SensitiveCalls;
  callGraph: () => CallGraph;
  /** Whether a name that a file uses is a global variable; undefined if no file declares it. */
  isVariable: (file: ParsedFile, name: string) => boolean | undefined;
  slicer: Slicer;
}

export interface ProgramOptions {
  /** Entries to add to the built-in list of sensitive calls. */
  sensitiveCalls?: string[];
}

export function analyseProgram(files: ParsedFile[], options: ProgramOptions = {}): Program {
  const callGraph = once((): CallGraph => buildCallGraph(functions, symbols));
  const functions = files.flatMap((file) => file.functions.map((parsed) => programFunction(file, parsed, callGraph)));
  const symbols = memoised(symbolsOf);
  const allNames = once(() => new Map(files.flatMap((file) => [...symbols(file).names])));
  return {
    files,
    functions,
    sensitiveCalls: once(() => sensitiveCallsWith(options.sensitiveCalls)),
    callGraph,
    isVariable: (file, name) => symbols(file).names.get(name) ?? allNames().get(name),
    slicer: createSlicer(callGraph),
  };
}

/** Null for a function that was only partly recovered: counts of the rest would be invented. */
export function featuresOf(program: Program, fn: ProgramFunction): Features | null {
  if (fn.parsed.parse === "partial") return null;
  const sites = program.callGraph().sitesOf.get(fn) ?? [];
  return countFeatures(fn.file, fn.parsed, fn.flow(), {
    callers: new Set(sites.map((site) => site.caller)).size,
    isVariable: (name) => program.isVariable(fn.file, name),
  });
}

export function graphOf(_program: Program, fn: ProgramFunction): StatementGraph {
  return statementGraph(fn.flow(), fn.dependences());
}

/** SySeVR's slices, for the anchors in one function. */
export function slicesOf(program: Program, fn: ProgramFunction): Slicing {
  return cutSlices(program.slicer, fn, program.sensitiveCalls());
}

/** VulDeePecker's code gadgets, for the sensitive calls in one function. */
export function gadgetsOf(program: Program, fn: ProgramFunction): Slicing<Gadget> {
  return cutGadgets(program.slicer, fn, program.sensitiveCalls());
}

/** The first lines of the statements in the slices of one line, within its function. */
export function slicesAtLine(fn: ProgramFunction, line: number): { backward: number[]; forward: number[] } {
  const { nodes } = fn.flow();
  const seeds = statementsOn(fn.file, fn.flow(), new Set([line]));
  const lines = (direction: Direction): number[] =>
    reach(fn.dependences(), direction, seeds).map((vertex) => fn.file.tokens[nodes[vertex].first].line);
  return { backward: lines("backward"), forward: lines("forwardData") };
}

/** The other lines of a function that the given ones guard, feed or protect, ascending. */
export function linesDependingOn(_program: Program, fn: ProgramFunction, lines: Iterable<number>): number[] {
  return dependentLines(fn.file, fn.flow(), fn.dependences(), lines);
}
