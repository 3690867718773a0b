import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { parseDocument } from "yaml";
import { InputError, UsageError } from "../base/errors.ts";
import { parseDataset } from "../datasets/source.ts";
import { type CheckedOptions, checkOptions, type StudyOptions } from "./options.ts";

type Dataset = CheckedOptions["train"][number];

/** The options of a study.yaml, checked. Its paths count from its own folder. `overrides` win, and count from here. */
export async function readStudyFile(path: string, overrides: Partial<StudyOptions> = {}): Promise<StudyOptions> {
  const bytes = await readFile(path).catch(() => {
    const problem = existsSync(path) ? "cannot be read as a file" : "does not exist";
    throw new InputError(`${path} ${problem}. Name a study.yaml, or give datasets with --train.`);
  });
  const document = parseDocument(new TextDecoder().decode(bytes));
  const [error] = document.errors;
  if (error) throw new UsageError(`${path} is not valid YAML: ${error.message.split(":\n")[0]}. Mend that line.`);
  const written: unknown = document.toJS();
  if (typeof written !== "object" || written === null || Array.isArray(written)) {
    throw new UsageError(`${path} holds no options. Write at least "train:" and "out:"; see docs/study.md.`);
  }
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const options = checkOptions({ ...written, ...given }, path);
  const locate = (relative: string): string => resolve(dirname(path), relative);
  const locateDataset = (dataset: Dataset): Dataset => {
    const whole = typeof dataset === "string" && existsSync(locate(dataset)) ? locate(dataset) : dataset;
    const source = typeof whole === "string" ? parseDataset(whole) : whole;
    return { ...source, paths: source.paths.map(locate) };
  };
  return {
    ...options,
    train: options.train.map(locateDataset),
    outside: options.outside && locateDataset(options.outside),
    out: locate(options.out),
    cache: options.cache && locate(options.cache),
    predictions: options.predictions?.map((entry) => ({ ...entry, file: locate(entry.file) })),
    ...given,
  };
}
