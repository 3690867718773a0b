/** The library: one function for each command. Each returns what the command prints with --json. */

export type { Context, Progress } from "./base/context.ts";
export { InputError, UsageError } from "./base/errors.ts";
export type { Preset } from "./base/presets.ts";
export type { Finding } from "./characterize/finding.ts";
export type { DatasetProfile, ProfileResults } from "./characterize/profile.ts";
export { type CleanOptions, type CleanResult, clean } from "./commands/clean.ts";
export { type ConvertOptions, type ConvertResult, convert } from "./commands/convert.ts";
export { type EvaluateOptions, type Evaluation, evaluate, evaluatePredictions } from "./commands/evaluate.ts";
export { type Inspection, type InspectOptions, inspect } from "./commands/inspect.ts";
export { type ProfileOptions, profile } from "./commands/profile.ts";
export { type Scan, type ScanOptions, scan } from "./commands/scan.ts";
export { toSarif } from "./commands/scan-sarif.ts";
export { type DemoOptions, demo, type StudyContext, study } from "./commands/study.ts";
export { type TrainOptions, type TrainResult, train } from "./commands/train.ts";
export type { Sample } from "./datasets/sample.ts";
export type { DatasetSpec } from "./datasets/source-list.ts";
export { type GeneratorOptions, generateSamples } from "./datasets/synthetic/generate.ts";
export type { DetectorName } from "./detectors/names.ts";
export type { Scores } from "./stats/scores.ts";
export type { StudyOptions } from "./study/options.ts";
export type { Claim, Run, StudyResults, Summary } from "./study/results.ts";
export { readStudyFile } from "./study/study-file.ts";
