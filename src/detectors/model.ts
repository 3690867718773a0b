/** A trained detector as plain data, and its scores. */

import type { Context } from "../base/context.ts";
import { InputError, UsageError } from "../base/errors.ts";
import { digest } from "../base/hash.ts";
import type { Preset } from "../base/presets.ts";
import { labelsOf, type Subset } from "../datasets/corpus.ts";
import { withLocatedFlaws } from "../datasets/parts.ts";
import type { Granularity } from "../datasets/sample.ts";
import type { Epoch } from "../nn/train.ts";
import { bestThreshold, type Scores, scoresOf } from "../stats/scores.ts";
import type { Fitted, TrainingData } from "./detector.ts";
import { type DetectorName, sliceDetectors } from "./names.ts";
import type { Reference } from "./reference.ts";
import { detectors } from "./registry.ts";

export interface ModelOptions {
  preset: Preset;
  seed: number;
  /** Default "function". Entries that are themselves slices need no "slice": they are read whole. */
  granularity?: Granularity;
  /** A cap on the epochs. */
  epochs?: number;
}

export interface Model extends Fitted<unknown> {
  detector: DetectorName;
  options: ModelOptions & { granularity: Granularity };
  /** The training part of the data. `name` is the caller's to add. */
  trainedOn: { name?: string; fingerprint: string; samples: number; vulnerable: number };
  /** A score at or above it means "vulnerable". It maximises MCC on the validation samples. */
  threshold: number;
  /** The same for the scores of single slices, in a model that was trained on slices. */
  sliceThreshold?: number;
  history: Epoch[];
  validation: Scores;
  /** The caller's to add, once the model has been tested. */
  test?: Scores;
  reference?: Reference;
}

type Scorer = Pick<Model, "detector" | "onnx" | "vocabulary" | "options">;

function checkClasses(subset: Subset, part: string): void {
  const labels = labelsOf(subset);
  const missing = ["safe", "vulnerable"].find((_, label) => !labels.includes(label));
  if (missing)
    throw new InputError(`The ${part} data has no ${missing} sample. Use a dataset with more of both classes.`);
}

function describeData(subset: Subset): Model["trainedOn"] {
  const hashes = subset.entries.map(({ sample }) => digest(String(sample.label), sample.code));
  const vulnerable = labelsOf(subset).filter(Boolean).length;
  return { fingerprint: digest(hashes.join("")), samples: hashes.length, vulnerable };
}

/** The labels and scores of the slices that have a label. */
export function labelledSlices(
  { entries }: Subset,
  sliceScores: Float32Array[],
): { labels: number[]; scores: number[] } {
  const labelled = entries.flatMap(({ slices }, row) =>
    (slices?.slices ?? []).flatMap(({ label }, i) => (label === null ? [] : [{ label, score: sliceScores[row][i] }])),
  );
  return { labels: labelled.map(({ label }) => label), scores: labelled.map(({ score }) => score) };
}

export async function trainModel(
  detector: DetectorName,
  data: TrainingData,
  { preset, seed, granularity = "function", epochs, threads, onProgress }: ModelOptions & Context,
): Promise<Model> {
  if (granularity === "slice" && !sliceDetectors.includes(detector)) {
    throw new UsageError(
      `The ${detector} detector reads whole functions. For slices, use ${sliceDetectors.join(" or ")}.`,
    );
  }
  if (epochs !== undefined && !(Number.isInteger(epochs) && epochs > 0)) {
    throw new UsageError(`Cannot train for ${epochs} epochs. Give a whole number above 0.`);
  }
  checkClasses(data.train, "training");
  checkClasses(data.validation, "validation");
  const options = { preset, seed, granularity, ...(epochs !== undefined && { epochs }) };
  const context = { threads, onProgress };
  const train = granularity === "slice" ? withLocatedFlaws(data.train) : data.train;
  const model = {
    detector,
    options,
    ...(await detectors[detector].fit({ ...data, train }, { ...options, ...context })),
  };

  const { samples, slices } = await scoreEntries(model, data.validation, context);
  const labels = labelsOf(data.validation);
  const threshold = bestThreshold(labels, samples);
  const sliced = slices && labelledSlices(data.validation, slices);
  return {
    ...model,
    trainedOn: describeData(data.train),
    threshold,
    ...(sliced && { sliceThreshold: bestThreshold(sliced.labels, sliced.scores) }),
    validation: scoresOf(labels, samples, threshold),
  };
}

/** For each entry, the scores of `entry.slices.slices`. The model may have been trained on functions. */
export async function scoreSlices(model: Scorer, subset: Subset, context: Context = {}): Promise<Float32Array[]> {
  const scores = detectors[model.detector].scoreSlices?.(model, subset, context);
  if (!scores)
    throw new UsageError(`The ${model.detector} detector does not score slices. Use ${sliceDetectors.join(" or ")}.`);
  return scores;
}

/**
 * Each entry's score, and for a model that was trained on slices those of its slices too. Such a model gives an entry
 * the highest score of its slices, and reads an entry without slices whole.
 */
export async function scoreEntries(
  model: Scorer,
  subset: Subset,
  context: Context = {},
): Promise<{ samples: Float32Array; slices?: Float32Array[] }> {
  const detector = detectors[model.detector];
  if (model.options.granularity === "function") return { samples: await detector.score(model, subset, context) };
  const slices = await scoreSlices(model, subset, context);
  const entries = subset.entries.filter((_, row) => slices[row].length === 0);
  const whole = await detector.score(model, { words: subset.words, entries }, context);
  let next = 0;
  const samples = Float32Array.from(slices, (scores) =>
    scores.length > 0 ? scores.reduce((a, b) => Math.max(a, b)) : whole[next++],
  );
  return { samples, slices };
}

/** Each entry's probability of being vulnerable. */
export async function scoreSamples(model: Scorer, subset: Subset, context: Context = {}): Promise<Float32Array> {
  return (await scoreEntries(model, subset, context)).samples;
}
