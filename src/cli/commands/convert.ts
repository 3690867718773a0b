import { type Command, Option } from "commander";
import { counted, formatCount } from "../../base/format.ts";
import type { ConvertOptions, ConvertResult } from "../../commands/convert.ts";
import { describeDrop } from "../../datasets/sample.ts";
import { addCommand, type ColumnFlags, columnsOf, withColumnOptions } from "../options.ts";
import { type CommonFlags, present } from "../output.ts";
import { sensitiveCallsOption } from "../sensitive-calls.ts";

type Flags = CommonFlags & ColumnFlags & Pick<ConvertOptions, "out" | "granularity" | "gadgets" | "sensitiveCalls">;

const examplesShown = 3;

function dropLines({ counts, drops }: ConvertResult): string[] {
  return Object.entries(counts.dropped).flatMap(([reason, count]) => [
    `Dropped ${formatCount(count)} (${reason})${count > examplesShown ? "; --json lists them all" : ""}:`,
    ...drops
      .filter((drop) => drop.reason === reason)
      .slice(0, examplesShown)
      .map((drop) => `  ${describeDrop(drop)}`),
  ]);
}

function asText(result: ConvertResult): string {
  const { name, out, granularity, counts, written, notWritten, notes } = result;
  const lines = [...notes, `Read ${counted(counts.read, "sample")} from ${name}.`, ...dropLines(result)];
  if (notWritten?.unlabelledSlices) {
    lines.push(`Left out ${counted(notWritten.unlabelledSlices, "slice")} with no label: the flaw lines are unknown.`);
  }
  if (notWritten?.functionsWithoutSlices) {
    lines.push(`${counted(notWritten.functionsWithoutSlices, "function")} gave no slice.`);
  }
  const samples = counted(written.samples, granularity === "slice" ? "slice" : "sample");
  return [...lines, `Wrote ${samples} (${formatCount(written.vulnerable)} vulnerable) to ${out}.`].join("\n");
}

export function addConvert(program: Command): void {
  const command = addCommand(program, "convert <dataset>", "write every labelled function or slice in one schema")
    .requiredOption("--out <file>", "a .jsonl or .parquet file, or .txt for SySeVR's slice format")
    .addOption(
      new Option("--granularity <unit>", "what a sample is (default: function; slice for .txt)").choices([
        "function",
        "slice",
      ]),
    )
    .option("--gadgets", "cut VulDeePecker's code gadgets instead of SySeVR's slices")
    .addOption(sensitiveCallsOption());
  withColumnOptions(command).action(async (dataset: string, flags: Flags) => {
    const { convert } = await import("../../commands/convert.ts");
    await present(flags, (context) => convert(dataset, { ...flags, columns: columnsOf(flags), ...context }), asText);
  });
}
