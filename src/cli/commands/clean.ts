import { type Command, Option } from "commander";
import { counted, formatCount } from "../../base/format.ts";
import { cleanFormats, cleanSplitMethods } from "../../characterize/cleaning/options.ts";
import type { CleanOptions, CleanResult } from "../../commands/clean.ts";
import { addCommand, type ColumnFlags, columnsOf, seedOption, withColumnOptions } from "../options.ts";
import { type CommonFlags, present, textTable } from "../output.ts";

function asText({ name, out, counts, splits, notes }: CleanResult): string {
  const parts = splits.map(({ file, samples, vulnerable }) => [file, formatCount(samples), formatCount(vulnerable)]);
  const removals = Object.entries(counts.dropped).map(([reason, count]) => [reason, formatCount(count)]);
  return [
    `${name}: kept ${formatCount(counts.kept)} of ${counted(counts.read, "sample")}.`,
    textTable([["File", "Samples", "Vulnerable"], ...parts]),
    ...(removals.length > 0 ? [textTable([["Removed", "Samples"], ...removals])] : []),
    [...notes, `Wrote ${out}, with removed.jsonl and a dataset card in README.md.`].join("\n"),
  ].join("\n\n");
}

export function addClean(program: Command): void {
  withColumnOptions(
    addCommand(program, "clean <dataset>", "write a de-duplicated, leak-free, split copy of a dataset")
      .requiredOption("--out <folder>", "a new or empty folder, or one that clean wrote")
      .addOption(new Option("--split <method>", "what to hold out (default: group)").choices(cleanSplitMethods))
      .addOption(new Option("--format <name>", "format of the files (default: jsonl)").choices(cleanFormats))
      .option("--drop-malformed", "also remove functions that are cut off or have unbalanced brackets")
      .addOption(seedOption()),
  ).action(async (dataset: string, flags: CleanOptions & ColumnFlags & CommonFlags) => {
    const { clean } = await import("../../commands/clean.ts");
    await present(flags, (context) => clean(dataset, { ...flags, columns: columnsOf(flags), ...context }), asText);
  });
}
