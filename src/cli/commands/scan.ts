import { type Command, Option } from "commander";
import { counted, formatCount, formatFixed } from "../../base/format.ts";
import type { Scan, ScannedFunction, ScanOptions } from "../../commands/scan.ts";
import { precisionCaveat, toSarif } from "../../commands/scan-sarif.ts";
import { addCommand, integerFrom } from "../options.ts";
import { type CommonFlags, present, textTable } from "../output.ts";
import { sensitiveCallsOption } from "../sensitive-calls.ts";
import { lineRanges } from "./inspect.ts";

type ScanFlags = CommonFlags & ScanOptions & { format?: "text" | "json" | "sarif" };

const topInText = 20;
const namedInText = 5;

function functionRow({ score, flagged, file, startLine, name, slice }: ScannedFunction): string[] {
  const where = slice ? `${slice.kind} slice: lines ${lineRanges(slice.lines)}` : "";
  return [`${formatFixed(score)}${flagged ? " *" : ""}`, `${file}:${startLine}`, name, where];
}

function filesLine(what: string, files: string[]): string[] {
  const rest = files.length > namedInText ? ` and ${formatCount(files.length - namedInText)} more (see --json)` : "";
  return files.length > 0
    ? [`${what} ${counted(files.length, "file")}: ${files.slice(0, namedInText).join(", ")}${rest}`]
    : [];
}

function scanText({ model, counts, functions, skipped, partlyParsed, withoutFunctions }: Scan): string {
  const table = textTable([["Score", "Where", "Function", ""], ...functions.map(functionRow)], 4);
  const shown =
    functions.length < counts.functions ? ` The top ${formatCount(functions.length)} are shown (--top).` : "";
  return [
    ...(functions.length > 0 ? [table, ""] : []),
    `${counted(counts.functions, "function")} in ${counted(counts.files, "file")}; ${formatCount(counts.flagged)} at or above ` +
      `the ${model.detector} model's threshold of ${formatFixed(model.threshold)} (*).${shown}`,
    precisionCaveat(model),
    ...filesLine(
      "Skipped",
      skipped.map(({ file, reason }) => `${file} (${reason})`),
    ),
    ...filesLine("Only partly parsed", partlyParsed),
    ...filesLine("Found no function in", withoutFunctions),
  ].join("\n");
}

export function addScan(program: Command): void {
  addCommand(program, "scan <model> <path...>", "rank the functions of source files by a model's score")
    .addOption(new Option("--format <name>", "form of the output (default: text)").choices(["text", "json", "sarif"]))
    .option("--top <n>", `list only the highest scores (default: ${topInText} in text, else all)`, integerFrom(1))
    .addOption(sensitiveCallsOption())
    .action(async (model: string, paths: string[], flags: ScanFlags) => {
      const { scan } = await import("../../commands/scan.ts");
      const json = flags.json || (flags.format ?? "text") !== "text";
      const top = flags.top ?? (json ? undefined : topInText);
      const work = (context: ScanOptions): Promise<Scan> => scan(model, paths, { ...flags, ...context, top });
      if (flags.format === "sarif") await present({ ...flags, json }, (context) => work(context).then(toSarif), String);
      else await present({ ...flags, json }, work, scanText);
    });
}
