#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { InputError, messageOf, UsageError } from "../base/errors.ts";
import { version } from "../base/paths.ts";
import { commands } from "./commands/index.ts";
import { printable } from "./output.ts";

const program = new Command("vulnassay")
  .description("What a C/C++ vulnerability dataset is like, and what it does to a detector trained on it.")
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (message, write) => write(`${withRemedy(message)}\n`) });
for (const add of commands) add(program);

function withRemedy(message: string): string {
  const line = message
    .trim()
    .replace(/^error/, "vulnassay")
    .replaceAll("\n", " ");
  return line.includes("Did you mean") ? line : `${line.replace(/\.$/, "")}. See --help.`;
}

// A reader that stops early, as `head` does, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const expected = error instanceof InputError || (error instanceof Error && "syscall" in error);
    console.error(expected ? `vulnassay: ${printable(messageOf(error))}` : error);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
