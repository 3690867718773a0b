/** Finds the C and C++ files under some paths, and parses them into one program. */

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../base/context.ts";
import { InputError, messageOf, UsageError } from "../base/errors.ts";
import { loadParser } from "../code/parse.ts";
import { analyseProgram, type Program, type ProgramOptions } from "../code/program.ts";
import type { ParsedFile, SourceFile } from "../code/syntax.ts";
import { decode, isSource } from "../datasets/files/file.ts";

/** A file or folder that was left out of the program. */
export interface SkippedFile {
  file: string;
  reason: string;
}

/** Hidden entries and links to folders are passed over. */
function* sourcesUnder(folder: string, skipped: SkippedFile[]): Generator<string> {
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith(".")) continue;
      if (entry.isDirectory()) yield* sourcesUnder(path, skipped);
      else if (isSource(entry.name) && statSync(path, { throwIfNoEntry: false })?.isFile()) yield path;
    }
  } catch (error) {
    skipped.push({ file: folder, reason: messageOf(error) });
  }
}

/** A file that is named outright is taken whatever its extension. One that is reached twice is taken once. */
export function findSources(paths: readonly string[], skipped: SkippedFile[]): string[] {
  if (paths.length === 0) throw new UsageError("No path was given. Name a C or C++ file, or a folder of them.");
  const found = new Map<string, string>();
  for (const path of paths) {
    const status = statSync(path, { throwIfNoEntry: false });
    if (!status) throw new InputError(`${path} does not exist. Name a C or C++ file, or a folder of them.`);
    for (const source of status.isDirectory() ? sourcesUnder(path, skipped) : [path]) {
      const identity = status.isFIFO() ? source : realpathSync(source);
      if (!found.has(identity)) found.set(identity, source);
    }
  }
  if (found.size === 0) {
    throw new InputError(
      `No C or C++ file was found in ${paths.join(", ")}. Name a folder that holds .c, .cpp or .h files.`,
    );
  }
  return [...found.values()];
}

function parseFile(path: string, parse: (file: SourceFile) => ParsedFile): ParsedFile {
  try {
    return parse({ path, text: decode(readFileSync(path)) });
  } catch (error) {
    return { ...parse({ path, text: "" }), refused: messageOf(error) };
  }
}

/** A file that cannot be read, or is past one of the parser's limits, is named in `skipped` and the rest go on. */
export async function loadProgram(
  paths: readonly string[],
  options: ProgramOptions & Context = {},
): Promise<{ program: Program; skipped: SkippedFile[] }> {
  const skipped: SkippedFile[] = [];
  const sources = findSources(paths, skipped);
  const parse = await loadParser();
  const files = sources.map((path, done) => {
    options.onProgress?.({ stage: "parsing", done, total: sources.length });
    return parseFile(path, parse);
  });
  for (const { path, refused } of files) if (refused) skipped.push({ file: path, reason: refused });
  return { program: analyseProgram(files, options), skipped };
}
