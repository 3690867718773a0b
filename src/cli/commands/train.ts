import { type Command, Option } from "commander";
import { counted, formatCount, formatFixed } from "../../base/format.ts";
import type { TrainOptions, TrainResult } from "../../commands/train.ts";
import { detectorNames } from "../../detectors/names.ts";
import {
  addCommand,
  type ColumnFlags,
  columnsOf,
  epochsOption,
  presetOption,
  seedOption,
  splitOption,
  withColumnOptions,
} from "../options.ts";
import { type CommonFlags, present } from "../output.ts";
import { assessmentText, byReason, countsText, scoresTable } from "../scores-text.ts";
import { sensitiveCallsOption } from "../sensitive-calls.ts";

function asText(result: TrainResult): string {
  const { dataset, counts, notes, split, detector, epochs, threshold, slices, out } = result;
  const [train, validation, test] = [split.train, split.validation, split.test].map(formatCount);
  const removed = byReason(split.removed);
  return [
    ...notes,
    countsText(dataset, counts),
    `Split (${split.method}): ${train} train, ${validation} validation, ${test} test${removed && `; the rest left out${removed}`}.`,
    `Trained for ${counted(epochs, "epoch")}. The threshold is ${formatFixed(threshold)}.`,
    "",
    assessmentText(detector, result),
    ...(slices
      ? ["", "On single slices:", scoresTable([[detector, slices.scores], ...Object.entries(slices.baselines)])]
      : []),
    "",
    `Model: ${out}`,
  ].join("\n");
}

export function addTrain(program: Command): void {
  const command = addCommand(program, "train <dataset>", "train and test one detector")
    .requiredOption("--out <folder>", "where to save the model")
    .addOption(
      new Option("--detector <name>", "the detector (default: bgru; sysevr for slices)").choices(detectorNames),
    )
    .addOption(
      new Option("--granularity <unit>", "what to train on (default: function)").choices(["function", "slice"]),
    )
    .addOption(splitOption("the dataset's own, or else group"))
    .addOption(presetOption())
    .addOption(seedOption())
    .addOption(epochsOption())
    .addOption(sensitiveCallsOption());
  withColumnOptions(command).action(async (dataset: string, flags: CommonFlags & ColumnFlags & TrainOptions) => {
    const { train } = await import("../../commands/train.ts");
    await present(flags, (context) => train(dataset, { ...flags, columns: columnsOf(flags), ...context }), asText);
  });
}
