/** The `--sensitive-calls` option, for every command that cuts slices. */

import { readFileSync } from "node:fs";
import { InvalidArgumentError, Option } from "commander";
import { messageOf } from "../base/errors.ts";
import { parseCallList } from "../code/sensitive-calls.ts";

function readCallList(path: string): string[] {
  try {
    return parseCallList(readFileSync(path, "utf8"));
  } catch (error) {
    throw new InvalidArgumentError(`It cannot be read (${messageOf(error)}). Name a text file of function names.`);
  }
}

/** Its value is the file's entries. */
export function sensitiveCallsOption(): Option {
  return new Option("--sensitive-calls <file>", "more calls to anchor slices at, one a line").argParser(readCallList);
}
