/** Options that several commands share. */

import { type Command, InvalidArgumentError, Option } from "commander";
import { presets } from "../base/presets.ts";
import type { Columns } from "../datasets/item.ts";
import { splitMethods } from "../datasets/sample.ts";
import { representationNames } from "../representations/names.ts";

export function integerFrom(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,15}$/.test(text) || Number(text) < least) {
      throw new InvalidArgumentError(`Give a whole number of ${least} or more.`);
    }
    return Number(text);
  };
}

/** Parses `a,b`, each of which must be a choice. */
export function listOf<T extends string>(choices: readonly T[]): (text: string) => T[] {
  return (text) =>
    text.split(",").map((item) => {
      const choice = choices.find((name) => name === item.trim().toLowerCase());
      if (!choice) throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
      return choice;
    });
}

/** A subcommand with the options that all of them take. */
export function addCommand(program: Command, usage: string, description: string): Command {
  return program
    .command(usage)
    .description(description)
    .option("--json", "print one JSON document instead of text")
    .option("--threads <n>", "cores to use (default: all)", integerFrom(1));
}

export function seedOption(): Option {
  return new Option("--seed <n>", "seed of every random choice (default: 1)").argParser(integerFrom(0));
}

export function presetOption(): Option {
  return new Option("--preset <name>", "how much data and which network sizes (default: standard)").choices(presets);
}

export function epochsOption(): Option {
  return new Option("--epochs <n>", "train for this many epochs at most").argParser(integerFrom(1));
}

export function splitOption(fallback: string): Option {
  return new Option("--split <method>", `how to split a dataset (default: ${fallback})`).choices(splitMethods);
}

export function representationsOption(fallback: string): Option {
  const description = `measure similarity under some of ${representationNames.join(",")} (default: ${fallback})`;
  return new Option("--representations <names>", description).argParser(listOf(representationNames));
}

export type ColumnFlags = { [Role in keyof Columns as `${Role}Column`]?: string };

export function withColumnOptions(command: Command): Command {
  return command
    .option("--code-column <name>", "column that holds the code")
    .option("--label-column <name>", "column that holds the label")
    .option("--before-column <name>", "column that holds the code before the fix")
    .option("--after-column <name>", "column that holds the code after the fix")
    .option("--id-column <name>", "column that identifies a row");
}

export function columnsOf(flags: ColumnFlags): Columns {
  const { codeColumn: code, labelColumn: label, beforeColumn: before, afterColumn: after, idColumn: id } = flags;
  return { code, label, before, after, id };
}
