import { type Command, Option } from "commander";
import { counted } from "../../base/format.ts";
import { anchorKinds } from "../../code/analysis.ts";
import type { InspectedFunction, InspectedSlice, Inspection, InspectOptions } from "../../commands/inspect.ts";
import { addCommand, integerFrom } from "../options.ts";
import { type CommonFlags, present, printable, textTable } from "../output.ts";
import { sensitiveCallsOption } from "../sensitive-calls.ts";

type InspectFlags = CommonFlags & InspectOptions;

/** "3-5, 9" */
export function lineRanges(lines: number[]): string {
  const ranges: number[][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last?.at(-1) === line - 1) last[1] = line;
    else ranges.push([line]);
  }
  return ranges.map((range) => range.join("-")).join(", ");
}

function sliceRow(kind: string, { anchor, line, lines }: InspectedSlice): string[] {
  return [`  ${kind}`, `line ${line}`, anchor.length > 40 ? `${anchor.slice(0, 39)}…` : anchor, lineRanges(lines)];
}

function functionText({
  file,
  name,
  startLine,
  endLine,
  parse,
  features,
  slices,
  gadgets = [],
}: InspectedFunction): string {
  const measures = features
    ? `cyclomatic ${features.cyclomatic}, essential ${features.essential}, ${counted(features.lines, "line")}, ${counted(features.countInput, "input")}, ${counted(features.countOutput, "output")}`
    : "no features, as a part of it could not be parsed";
  const rows = [
    ...anchorKinds.flatMap((kind) =>
      slices.filter((slice) => slice.kind === kind).map((slice) => sliceRow(kind, slice)),
    ),
    ...gadgets.map((gadget) => sliceRow(`${gadget.direction} gadget`, gadget)),
  ];
  const table = rows.length > 0 ? textTable(rows, 4) : "  no slice";
  return `${name}  ${file}:${startLine}-${endLine}  (${parse})\n  ${measures}\n${table}`;
}

function inspectionText({ functions, backward, forward, graph }: Inspection, line: number | undefined): string {
  if (graph) return graph;
  if (!backward || !forward) return functions.map(functionText).join("\n\n") || "No function was found.";
  if (backward.length === 0) return `Line ${line} holds no statement of a function.`;
  return `Backward slice of line ${line}: ${lineRanges(backward)}\nForward slice of line ${line}: ${lineRanges(forward)}`;
}

export function addInspect(program: Command): void {
  addCommand(program, "inspect <path...>", "show the functions, features and slices of source files")
    .option("--line <n>", "slice at this line of the first file", integerFrom(1))
    .addOption(new Option("--graph <view>", "print control-flow or dependence graphs as DOT").choices(["cfg", "pdg"]))
    .option("--gadgets", "cut VulDeePecker's code gadgets too")
    .addOption(sensitiveCallsOption())
    .action(async (paths: string[], flags: InspectFlags) => {
      const { inspect } = await import("../../commands/inspect.ts");
      const { functions, skipped } = await present(
        flags,
        (context) => inspect(paths, { ...flags, ...context }),
        (inspection) => inspectionText(inspection, flags.line),
      );
      for (const { file, reason } of skipped) console.error(printable(`Refused ${file}: ${reason}.`));
      for (const { file, name, limits } of functions) {
        for (const limit of limits) console.error(printable(`Limit met in ${name} of ${file}: ${limit}.`));
      }
    });
}
