import { join } from "node:path";
import { type Command, Option } from "commander";
import { groupBy } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { counted, formatDuration, formatFixed, formatSigned } from "../../base/format.ts";
import type { StudyContext } from "../../commands/study.ts";
import { detectorNames } from "../../detectors/names.ts";
import type { StudyOptions } from "../../study/options.ts";
import type { StudyResults, Summary } from "../../study/results.ts";
import {
  addCommand,
  type ColumnFlags,
  columnsOf,
  epochsOption,
  integerFrom,
  listOf,
  presetOption,
  representationsOption,
  seedOption,
  splitOption,
  withColumnOptions,
} from "../options.ts";
import { type CommonFlags, present, textTable } from "../output.ts";
import { sensitiveCallsOption } from "../sensitive-calls.ts";

type Flags = CommonFlags & ColumnFlags & StudyOptions;

/** A row for each detector and baseline, and a column for each training set. */
function aucTable({ summaries, datasets }: StudyResults): string {
  const names = datasets.filter(({ role }) => role === "train").map(({ name }) => name);
  const units = new Map(datasets.map(({ name, granularity }) => [name, granularity]));
  const shown = summaries.filter(
    (cell) => cell.variant === "strict" && cell.test !== "cross" && cell.scoredAt === units.get(cell.testedOn),
  );
  const models = [
    ...groupBy(shown, (cell) => cell.detector + (cell.trainedAt === units.get(cell.trainedOn) ? "" : ", slices")),
  ];
  const row = (label: string, cells: Summary[], text: (cell: Summary) => string): string[] => [
    label,
    ...names.map(
      (name) =>
        cells
          .filter(({ trainedOn }) => trainedOn === name)
          .map(text)
          .join(" / ") || "– ",
    ),
  ];
  const baselineRow = (name: string): string[] =>
    row(`(${name})`, models[0]?.[1] ?? [], ({ baselines }) => `${formatFixed(baselines[name]?.auc?.mean)} `);
  return textTable([
    [names.length < datasets.length ? "AUC, own / outside" : "AUC", ...names.map((name) => `${name} `)],
    ...models.map(([model, cells]) =>
      row(model, cells, ({ scores, flags }) => formatFixed(scores.auc?.mean) + (flags.length > 0 ? "*" : " ")),
    ),
    ...["bag-of-tokens", "length"].map(baselineRow),
  ]);
}

function claimsText({ claims }: StudyResults): string[] {
  const rows = claims
    .filter(({ effect }) => effect !== null)
    .map(({ statement, verdict, effect, interval }) => [
      statement,
      verdict,
      formatSigned(effect),
      interval?.map((end) => formatSigned(end)).join(" to ") ?? "–",
    ]);
  return rows.length > 0 ? [textTable([["The paper's claims", "Verdict", "ΔAUC", "95% interval"], ...rows], 2)] : [];
}

function asText(results: StudyResults, out: string): string {
  const { synthetic, timings, settings } = results;
  const reused = timings.tasksReused > 0 ? `, and reused ${timings.tasksReused}` : "";
  return [
    `Ran ${counted(timings.tasksRun, "task")} in ${formatDuration(timings.seconds)}${reused}, with ${counted(settings.seeds.length, "seed")}.${synthetic ? " The datasets are synthetic." : ""}`,
    `${aucTable(results)}\n* predicts one class, or does not beat a baseline`,
    ...claimsText(results),
    `Report: ${join(out, "report.html")}`,
  ].join("\n\n");
}

/** Ctrl-C stops the tasks in good order, and a failed task fails the command once the rest have finished. */
async function presentStudy(
  flags: Flags,
  out: string,
  work: (context: StudyContext) => Promise<StudyResults>,
): Promise<void> {
  const controller = new AbortController();
  const interrupt = (): void => {
    controller.abort(new InputError("Stopped. The finished tasks are kept: run the same command to go on."));
  };
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const { signal } = controller;
  const { failures } = await present(
    flags,
    ({ onProgress }) => work({ onProgress, signal }),
    (results) => asText(results, out),
  );
  if (failures.length === 0) return;
  const [{ task, message }] = failures;
  throw new InputError(`${counted(failures.length, "task")} failed, as listed in results.json. "${task}": ${message}`);
}

function withStudyOptions(command: Command): Command {
  return command
    .option("--detectors <names>", `some of ${detectorNames.join(",")} (default: all)`, listOf(detectorNames))
    .addOption(representationsOption("all"))
    .addOption(presetOption())
    .addOption(seedOption())
    .option("--seeds <n>", "how many seeds, from --seed up (default: 3; 1 for quick)", integerFrom(1))
    .addOption(epochsOption())
    .addOption(splitOption("group"))
    .option("--controlled", "also vary one factor at a time, to decide all of the paper's claims")
    .option(
      "--controlled-size <n>",
      "training samples in each of those subsets, at most (default: 2000)",
      integerFrom(20),
    )
    .addOption(
      new Option("--protocol <name>", "paper adds the paper's evaluation beside the strict one").choices([
        "strict",
        "paper",
      ]),
    )
    .option("--match", "also train every dataset at the same size and class balance")
    .option("--note <text>", "a caveat to print under the report's title")
    .option("--cache <folder>", "where finished tasks are kept (default: cache in the output folder)")
    .option("--task-threads <n>", "threads for each task (default: 1)", integerFrom(1))
    .addOption(new Option("--executor <name>", "where tasks run (default: local)").choices(["local", "slurm"]));
}

function optionsOf(flags: Flags): StudyOptions {
  const columns = Object.values(columnsOf(flags)).some(Boolean) ? columnsOf(flags) : undefined;
  const own = Object.entries(flags).filter(([name]) => name !== "json" && !name.endsWith("Column"));
  return { ...(Object.fromEntries(own) as StudyOptions), columns };
}

export function addStudy(program: Command): void {
  const command = addCommand(
    program,
    "study [study.yaml]",
    "characterise datasets, train detectors on each, test them, and report",
  )
    .option("--train <dataset...>", "the training sets: PATH, or NAME=PATH,PATH")
    .option("--outside <dataset>", "a dataset that every model is tested on, and none is trained on")
    .option("--out <folder>", "where to write report.html and results.json");
  withColumnOptions(withStudyOptions(command).addOption(sensitiveCallsOption())).action(
    async (file: string | undefined, flags: Flags) => {
      const { study } = await import("../../commands/study.ts");
      const { readStudyFile } = await import("../../study/study-file.ts");
      const options = file === undefined ? optionsOf(flags) : await readStudyFile(file, optionsOf(flags));
      await presentStudy(flags, options.out, (context) => study({ ...options, ...context }));
    },
  );
}

export function addDemo(program: Command): void {
  const command = addCommand(program, "demo", "run the study on small synthetic datasets, with the quick preset");
  withStudyOptions(command.option("--out <folder>", "where to write (default: vulnassay-demo)")).action(
    async (flags: Flags) => {
      const { demo, demoFolder } = await import("../../commands/study.ts");
      await presentStudy(flags, flags.out ?? demoFolder, (context) => demo({ ...optionsOf(flags), ...context }));
    },
  );
}
