/** What a study can be asked, by study.yaml, the command line or the library, and the defaults. */

import { z } from "zod";
import { distinct, range } from "../base/collections.ts";
import { UsageError } from "../base/errors.ts";
import { type Preset, presets } from "../base/presets.ts";
import { type SplitMethod, splitMethods } from "../datasets/sample.ts";
import { type DetectorName, detectorNames } from "../detectors/names.ts";
import { type RepresentationName, representationNames } from "../representations/names.ts";

const text = z.string().min(1);
const count = z.int().min(1);
const column = text.optional();
const columns = z.strictObject({ code: column, label: column, before: column, after: column, id: column }).optional();

/** `path`, `name=path,path`, or the same spelt out. */
const dataset = z.union([
  text,
  z.strictObject({
    name: text,
    paths: z.array(text).min(1),
    columns,
  }),
]);

/** YAML reads `time: 90` as a number. */
const sbatchValue = z.union([text, count.transform(String)]).optional();

const studySchema = z.strictObject({
  train: z.array(dataset).min(1),
  outside: dataset.optional(),
  columns,
  out: text,
  note: text.optional(),
  cache: text.optional(),
  detectors: z.array(z.enum(detectorNames)).min(1).optional(),
  representations: z.array(z.enum(representationNames)).optional(),
  preset: z.enum(presets).optional(),
  seed: z.int().min(0).optional(),
  seeds: count.max(100).optional(),
  epochs: count.optional(),
  split: z.enum(splitMethods).optional(),
  protocol: z.enum(["strict", "paper"]).optional(),
  match: z.boolean().optional(),
  controlled: z.boolean().optional(),
  controlledSize: count.min(20).optional(),
  sensitiveCalls: z.array(text).optional(),
  predictions: z
    .array(
      z.strictObject({
        detector: text,
        trainedOn: text,
        testedOn: text.optional(),
        seed: z.int().optional(),
        file: text,
      }),
    )
    .optional(),
  threads: count.optional(),
  taskThreads: count.optional(),
  executor: z.enum(["local", "slurm"]).optional(),
  slurm: z
    .strictObject({ partition: sbatchValue, account: sbatchValue, time: sbatchValue, memory: sbatchValue })
    .optional(),
});

export type StudyOptions = z.input<typeof studySchema>;
export type CheckedOptions = z.output<typeof studySchema>;

/** The options that decide the numbers, with every default filled in. */
export interface StudySettings {
  detectors: DetectorName[];
  representations: RepresentationName[];
  preset: Preset;
  seeds: number[];
  epochs?: number;
  split: SplitMethod;
  protocol: "strict" | "paper";
  match: boolean;
  controlled: { detectors: DetectorName[]; size: number } | null;
  sensitiveCalls: string[];
  taskThreads: number;
}

/** `origin` names the options in a message. */
export function checkOptions(options: unknown, origin: string): CheckedOptions {
  const { data, error } = studySchema.safeParse(options, { reportInput: true });
  if (data) return data;
  // A misspelt key also leaves the right one missing, and the misspelling is the cause.
  const issue = error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0];
  const name = issue.path.join(".");
  if (issue.code === "unrecognized_keys") {
    const known = name ? "See docs/study.md" : `Choose from ${Object.keys(studySchema.shape).join(", ")}`;
    throw new UsageError(`${origin}: unknown option "${[...issue.path, issue.keys[0]].join(".")}". ${known}.`);
  }
  if (issue.input === undefined && issue.path.length === 1) {
    throw new UsageError(`${origin}: "${name}" is missing. Give --${name}, or set it in study.yaml.`);
  }
  const problem = issue.code === "invalid_union" ? "wrong form. See docs/study.md" : issue.message;
  throw new UsageError(`${origin}: "${name}": ${problem}.`);
}

export function settingsOf(options: CheckedOptions): StudySettings {
  const { preset = "standard", seed = 1, seeds = preset === "quick" ? 1 : 3, controlledSize = 2000 } = options;
  const named = options.detectors && distinct(options.detectors);
  return {
    detectors: named ?? [...detectorNames],
    representations: distinct(options.representations ?? representationNames),
    preset,
    seeds: range(seeds).map((i) => seed + i),
    epochs: options.epochs,
    split: options.split ?? "group",
    protocol: options.protocol ?? "strict",
    match: options.match ?? false,
    controlled: options.controlled ? { detectors: named ?? ["bgru"], size: controlledSize } : null,
    sensitiveCalls: options.sensitiveCalls ?? [],
    taskThreads: options.taskThreads ?? 1,
  };
}
