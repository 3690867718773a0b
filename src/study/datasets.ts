/** A study's first stage: its datasets, read into the store and split. Whatever is wrong with them shows here. */

import { resolve } from "node:path";
import { distinct, range } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import { builtModule } from "../base/paths.ts";
import { sampleLimitOf } from "../base/presets.ts";
import { type Analysis, type Corpus, labelsOf } from "../datasets/corpus.ts";
import { unseenRows } from "../datasets/duplicates.ts";
import type { DatasetSource } from "../datasets/item.ts";
import { fingerprintSource } from "../datasets/read.ts";
import type { Granularity } from "../datasets/sample.ts";
import { type Split, splitCorpus } from "../datasets/splits.ts";
import { analysesFor, sliceDetectors } from "../detectors/names.ts";
import { representationNeeds } from "../representations/names.ts";
import { defineTask, partOf, type Task } from "../tasks/task.ts";
import type * as load from "./jobs/load.ts";
import type { StudySettings } from "./options.ts";
import type { Runner } from "./runner.ts";
import { readCorpus, storedCorpus } from "./stored-corpus.ts";

export interface Dataset {
  name: string;
  /** Its core only: tasks read the rest from the store. */
  corpus: Corpus;
  load: Task<Awaited<ReturnType<typeof load.run>>>;
  /** What its samples are. */
  granularity: Granularity;
  /** Millions of tokens, to guess costs by. */
  size: number;
}

export interface TrainingSet extends Dataset {
  /** One for each seed. */
  splits: Split[];
  /** Why no model can be trained on its slices, if so. */
  unsliceable?: string;
}

export interface Datasets {
  training: TrainingSet[];
  /** `unseen` are its rows that duplicate no training set, so that all models face one test. */
  outside?: Dataset & { unseen: number[] };
}

/** With fewer, some part of a split would have no vulnerable slice. */
const leastSliceable = 10;

function analysesOf({ detectors, representations }: StudySettings): Analysis[] {
  const forDetectors = detectors.flatMap((name) =>
    analysesFor(name, sliceDetectors.includes(name) ? "slice" : "function"),
  );
  return distinct<Analysis>([
    "features",
    ...forDetectors,
    ...representations.flatMap((name) => representationNeeds[name]),
  ]).sort();
}

async function loadTask(source: DatasetSource, settings: StudySettings, threads: number): Promise<Dataset["load"]> {
  const limit = sampleLimitOf(settings.preset);
  const { sensitiveCalls, seeds } = settings;
  const options = { analyses: analysesOf(settings), sensitiveCalls, limit, seed: limit && seeds[0] };
  const fingerprint = await fingerprintSource(source);
  return defineTask<typeof load.run>({
    label: `Read ${source.name}`,
    module: builtModule("study/jobs/load.js"),
    input: { source: { ...source, paths: source.paths.map((path) => resolve(path)) }, fingerprint, options },
    identity: [source.name, source.columns, fingerprint, options],
    threads,
    cost: 1,
  });
}

/** A dataset whose task died is left out, and its failure is in the runner's outcomes. */
export async function prepareDatasets(
  sources: { train: DatasetSource[]; outside?: DatasetSource },
  settings: StudySettings,
  runner: Runner,
): Promise<Datasets> {
  const loads: Dataset["load"][] = [];
  for (const source of sources.train.concat(sources.outside ?? []))
    loads.push(await loadTask(source, settings, runner.widest));
  await runner.run("Reading", loads);
  const loaded = await Promise.all(loads.map((task) => datasetOf(task, runner)));
  const training: TrainingSet[] = [];
  for (const dataset of loaded.slice(0, sources.train.length)) {
    if (!dataset) continue;
    const splits = settings.seeds.map((seed) => splitCorpus(dataset.corpus, { method: settings.split, seed }));
    const sliceable = await runner.read(partOf(dataset.load, "sliceable"));
    training.push({ ...dataset, splits, unsliceable: whyUnsliceable(dataset, sliceable, settings) });
  }
  const outside = loaded[sources.train.length];
  return { training, outside: outside && { ...outside, unseen: testableRows(outside, training) } };
}

async function datasetOf(load: Dataset["load"], runner: Runner): Promise<Dataset | undefined> {
  const outcome = runner.outcomeOf(load);
  if (outcome?.status === "failed") {
    if (outcome.cause === "input") throw new InputError(outcome.message);
    return undefined;
  }
  const corpus = await readCorpus(runner.read, storedCorpus(load));
  const granularity = corpus.entries.every(({ sample }) => sample.slice) ? "slice" : "function";
  const size = corpus.entries.reduce((sum, { tokens }) => sum + tokens.length, 0) / 1e6;
  return { name: corpus.name, corpus, load, granularity, size };
}

function whyUnsliceable(
  { corpus, granularity }: Dataset,
  sliceable: number,
  settings: StudySettings,
): string | undefined {
  if (granularity === "slice") return "Its samples are slices already.";
  if (!corpus.entries.some(({ sample }) => sample.flawLines?.length)) return "It has no flaw lines to label slices by.";
  if (!settings.detectors.some((name) => sliceDetectors.includes(name)))
    return `It needs the ${sliceDetectors.join(" or ")} detector.`;
  if (sliceable < leastSliceable)
    return `Fewer than ${leastSliceable} of its samples have a slice that holds a flaw line.`;
  return undefined;
}

function testableRows({ name, corpus }: Dataset, training: Dataset[]): number[] {
  const labels = labelsOf(corpus);
  const hasBoth = (rows: number[]): boolean => new Set(rows.map((row) => labels[row])).size === 2;
  if (!hasBoth(range(labels.length))) {
    throw new InputError(`${name} has only one class, so no model can be judged on it. Give an outside set with both.`);
  }
  const unseen = unseenRows(
    corpus,
    training.map((dataset) => dataset.corpus),
  );
  if (hasBoth(unseen)) return unseen;
  throw new InputError(
    `${name} is left with one class or none once the copies of training data are removed. Give another outside set.`,
  );
}
