/** What each model said about each test set: all that the runs, claims and saved predictions are made of. */

import { range } from "../base/collections.ts";
import { InputError, UsageError } from "../base/errors.ts";
import { counted } from "../base/format.ts";
import type { Granularity } from "../datasets/sample.ts";
import { type Predictions, predictionsAt, selectPredictions } from "../detectors/evaluation.ts";
import { detectorNames } from "../detectors/names.ts";
import { readPredictions } from "../detectors/prediction-files.ts";
import { partOf } from "../tasks/task.ts";
import type { CheckedOptions } from "./options.ts";
import type { Runner } from "./runner.ts";
import type { Setup, Trial } from "./trials.ts";

export interface Observation {
  setup: Setup;
  target: Setup["targets"][number];
  detector: string;
  trainedAt: Granularity;
  /** The rows of the target's dataset that count. */
  rows: number[];
  predictions: Predictions;
  baselines: Record<string, Predictions>;
  threshold: number | null;
  duplicatesRemoved: number;
}

/** Someone else's predictions for all the rows of a target. */
export interface Imported extends Pick<Observation, "setup" | "target" | "detector" | "rows" | "predictions"> {}

/** The paper's protocol does not tune the threshold. */
const paperThreshold = 0.5;

export async function observeTrial(
  { setup, detector, granularity, scorings }: Trial,
  runner: Runner,
): Promise<Observation[]> {
  const observations: Observation[] = [];
  for (const [i, target] of setup.targets.entries()) {
    const scored = await runner.fetch(partOf(scorings[i], "scored"));
    if (!scored) continue;
    const threshold = setup.variant === "paper" ? paperThreshold : scored.threshold;
    const predictions = predictionsAt(scored.scores, threshold);
    const baselines = await baselinesOf(target, runner);
    if (scored.mostSlices) baselines["most-slices"] = predictionsAt(scored.mostSlices, paperThreshold);
    const trainedAt = granularity === "slice" ? granularity : setup.dataset.granularity;
    observations.push(
      countedPart({ setup, target, detector, trainedAt, rows: scored.rows, predictions, baselines, threshold }),
    );
  }
  return observations;
}

export async function observeImported({ rows, ...imported }: Imported, runner: Runner): Promise<Observation> {
  const { test } = await runner.read(imported.target.parts);
  const positions = new Map(rows.map((row, i) => [row, i]));
  // A row that is missing from the file is one that does not count.
  const predictions = selectPredictions(
    imported.predictions,
    test.map((row) => positions.get(row) ?? 0),
  );
  const baselines = await baselinesOf(imported.target, runner);
  return countedPart({
    ...imported,
    trainedAt: imported.setup.dataset.granularity,
    rows: test,
    predictions,
    baselines,
    threshold: null,
  });
}

async function baselinesOf({ baselines }: Observation["target"], runner: Runner): Promise<Record<string, Predictions>> {
  const scored = baselines && (await runner.fetch(partOf(baselines, "scored")));
  return Object.fromEntries(
    Object.entries(scored ?? {}).map(([name, { scores, threshold }]) => [name, predictionsAt(scores, threshold)]),
  );
}

export function narrow<Whole extends Pick<Observation, "rows" | "predictions" | "baselines">>(
  whole: Whole,
  keeps: (row: number) => boolean,
): Whole {
  const positions = range(whole.rows.length).filter((i) => keeps(whole.rows[i]));
  const baselines = Object.entries(whole.baselines).map(([name, all]) => [name, selectPredictions(all, positions)]);
  return {
    ...whole,
    rows: positions.map((i) => whole.rows[i]),
    predictions: selectPredictions(whole.predictions, positions),
    baselines: Object.fromEntries(baselines),
  };
}

function countedPart(whole: Omit<Observation, "duplicatesRemoved">): Observation {
  const part = narrow(whole, (row) => whole.target.counted?.has(row) ?? true);
  return { ...part, duplicatesRemoved: whole.rows.length - part.rows.length };
}

/** Reads and checks the prediction files that a study names. It runs before any training, so that a fault shows at once. */
export async function importPredictions(
  files: CheckedOptions["predictions"] = [],
  trials: Trial[],
  runner: Runner,
): Promise<Imported[]> {
  const setups = trials.map(({ setup }) => setup).filter(({ variant }) => variant === "strict");
  const imports: Imported[] = [];
  for (const { detector, trainedOn, testedOn = trainedOn, seed = setups[0]?.seed, file } of files) {
    const setup = setups.find((setup) => setup.dataset.name === trainedOn && setup.seed === seed);
    const target = setup?.targets.find(({ dataset }) => dataset.name === testedOn);
    if (!setup || !target) {
      throw new UsageError(
        `This study does not train on "${trainedOn}" with seed ${seed} and test on "${testedOn}". Mend the entry for ${file}.`,
      );
    }
    const repeats = imports.some((other) => other.detector === detector && other.target === target);
    if (repeats || detectorNames.some((name) => name === detector)) {
      throw new UsageError(
        `The study already has predictions of "${detector}" for that test. Give ${file} another detector name or seed.`,
      );
    }
    const { corpus } = target.dataset;
    const { rows, predictions } = await readPredictions(file, corpus);
    const given = new Set(rows);
    const missing = (await runner.read(target.parts)).test.filter(
      (row) => !given.has(row) && (target.counted?.has(row) ?? true),
    );
    if (missing.length > 0) {
      const example = corpus.entries[missing[0]].sample.id;
      throw new InputError(
        `${file} lacks ${counted(missing.length, "test sample")} of ${testedOn}, such as "${example}". Predict on the study's saved split for seed ${seed}.`,
      );
    }
    imports.push({ setup, target, detector, rows, predictions });
  }
  return imports;
}
