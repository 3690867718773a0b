import type { Command } from "commander";
import { UsageError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import type { EvaluateOptions, Evaluation } from "../../commands/evaluate.ts";
import type { FullScores } from "../../detectors/evaluation.ts";
import { addCommand, type ColumnFlags, columnsOf, withColumnOptions } from "../options.ts";
import { type CommonFlags, present } from "../output.ts";
import { assessmentText, countsText, scoresTable } from "../scores-text.ts";
import { sensitiveCallsOption } from "../sensitive-calls.ts";

type Flags = CommonFlags & ColumnFlags & EvaluateOptions & { predictions?: string };

const scopes: Record<Evaluation["scope"], string> = {
  all: "",
  "held-out": "the model was trained on this dataset, so only its test part is scored; --all scores every sample",
  "shipped-test": "only the dataset's test part is scored; --all scores every sample",
  predicted: "they have no prediction",
};

const groupsShown = 10;

function groupsText(kind: string, groups: [string, FullScores][]): string[] {
  if (groups.length < 2) return [];
  const rest = groups.length > groupsShown ? ` (the ${groupsShown} largest; --json lists all ${groups.length})` : "";
  return ["", `By ${kind}${rest}:`, scoresTable(groups.slice(0, groupsShown))];
}

function asText(result: Evaluation): string {
  const { dataset, counts, notes, scope, notScored, byCwe, byProject } = result;
  return [
    ...notes,
    countsText(dataset, counts),
    ...(notScored > 0 ? [`Left out ${counted(notScored, "sample")}: ${scopes[scope]}.`] : []),
    "",
    assessmentText("model", result),
    ...groupsText(
      "CWE",
      byCwe.map((scores) => [scores.cwe, scores]),
    ),
    ...groupsText(
      "project",
      byProject.map((scores) => [scores.project, scores]),
    ),
  ].join("\n");
}

export function addEvaluate(program: Command): void {
  const command = addCommand(
    program,
    "evaluate [model] [dataset]",
    "score a model, or anyone's predictions, on a dataset",
  )
    .usage("[options] <model> <dataset>  |  --predictions <file> <dataset>")
    .option("--predictions <file>", "in place of a model: id TAB label [TAB probability], or CSV or JSON Lines")
    .option("--all", "score every sample, even of a dataset that has a test part")
    .addOption(sensitiveCallsOption());
  withColumnOptions(command).action(async (first: string | undefined, second: string | undefined, flags: Flags) => {
    const [model, dataset, extra] = [flags.predictions, first, second].filter((path) => path !== undefined);
    if (!dataset || extra)
      throw new UsageError("Write evaluate MODEL DATASET, or evaluate --predictions FILE DATASET.");
    const { evaluate, evaluatePredictions } = await import("../../commands/evaluate.ts");
    const run = flags.predictions === undefined ? evaluate : evaluatePredictions;
    await present(flags, (context) => run(model, dataset, { ...flags, columns: columnsOf(flags), ...context }), asText);
  });
}
