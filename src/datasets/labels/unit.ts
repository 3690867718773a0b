/** The parsed form of a sample. */

import { analyseProgram, type Program, type ProgramFunction } from "../../code/program.ts";
import type { ParsedFile, ParseStatus, SourceFile } from "../../code/syntax.ts";

/** One function of a program, or all the functions in a lone sample's code. */
export interface Unit {
  program: Program;
  file: ParsedFile;
  functions: ProgramFunction[];
  parse: ParseStatus;
  /** The line of the file on which the sample starts. */
  firstLine: number;
}

export type Analyser = (files: SourceFile[]) => Promise<Program>;

let parser: Promise<(file: SourceFile) => ParsedFile> | undefined;

/** The parser is loaded when it is first needed, once for each thread. */
export function createAnalyser(sensitiveCalls?: string[]): Analyser {
  return async (files) => {
    parser ??= import("../../code/parse.ts").then(({ loadParser }) => loadParser());
    const parse = await parser;
    return analyseProgram(
      files.map((file) => parse(file)),
      { sensitiveCalls },
    );
  };
}

export function unitOfFunction(program: Program, fn: ProgramFunction): Unit {
  return { program, file: fn.file, functions: [fn], parse: fn.parsed.parse, firstLine: fn.parsed.startLine };
}

/** A function inside another, such as a local class's method, is part of the outer one. */
export async function unitOfCode(code: string, analyse: Analyser): Promise<Unit> {
  const program = await analyse([{ path: "sample", text: code }]);
  const [file] = program.files;
  const functions: ProgramFunction[] = [];
  for (const fn of program.functions.toSorted((a, b) => a.parsed.node.first - b.parsed.node.first)) {
    if (fn.parsed.node.first > (functions.at(-1)?.parsed.node.last ?? -1)) functions.push(fn);
  }
  return { program, file, functions, parse: file.parse, firstLine: 1 };
}
