/** `evaluate`: the scores of a saved model, or of anyone's predictions, on a dataset. */

import { range } from "../base/collections.ts";
import type { Context } from "../base/context.ts";
import { InputError } from "../base/errors.ts";
import { type Corpus, type Counts, subset } from "../datasets/corpus.ts";
import type { Columns } from "../datasets/item.ts";
import { loadCorpus } from "../datasets/load.ts";
import { fittingData, shipsSplit } from "../datasets/parts.ts";
import { fingerprintSource } from "../datasets/read.ts";
import { type DatasetSpec, sourcesOf } from "../datasets/source-list.ts";
import { leakFreeRows, splitCorpus } from "../datasets/splits.ts";
import { type Assessment, assess } from "../detectors/assessment.ts";
import { fitBaselines } from "../detectors/baselines.ts";
import { predictionsAt } from "../detectors/evaluation.ts";
import { scoreSamples } from "../detectors/model.ts";
import { loadModel } from "../detectors/model-folder.ts";
import { analysesFor } from "../detectors/names.ts";
import { readPredictions } from "../detectors/prediction-files.ts";
import { unseenBy } from "../detectors/reference.ts";

export interface EvaluateOptions extends Context {
  /** Score every sample, even of a dataset that has a test part. */
  all?: boolean;
  sensitiveCalls?: string[];
  columns?: Columns;
}

export interface Evaluation extends Assessment {
  dataset: string;
  counts: Counts;
  notes: string[];
  /** Which samples were scored. */
  scope: "all" | "held-out" | "shipped-test" | "predicted";
  /** The dataset's other samples. */
  notScored: number;
}

function evaluationOf({ name, counts, notes }: Corpus, scope: Evaluation["scope"], assessment: Assessment): Evaluation {
  return { dataset: name, counts, notes, scope, notScored: counts.kept - assessment.test.samples, ...assessment };
}

/** The model's own test part, if this is the dataset that it learnt from; else the test part that the dataset ships with; else all. */
function chooseRows({ entries }: Corpus, testIds: string[] | undefined, all = false): [Evaluation["scope"], number[]] {
  const rows = range(entries.length);
  const ids = new Set(testIds);
  const test = rows.filter((row) => (testIds ? ids.has(entries[row].sample.id) : entries[row].sample.split === "test"));
  const whole = all || test.length === 0 || (!testIds && !shipsSplit({ entries }));
  return whole ? ["all", rows] : [testIds ? "held-out" : "shipped-test", test];
}

export async function evaluate(
  modelFolder: string,
  dataset: DatasetSpec,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const [source] = await sourcesOf([dataset], options);
  const model = await loadModel(modelFolder);
  const { reference, threshold } = model;
  const corpus = await loadCorpus(source, {
    ...options,
    analyses: analysesFor(model.detector, model.options.granularity),
  });
  const isTrainingData = reference?.source === (await fingerprintSource(source));
  const [scope, rows] = chooseRows(corpus, isTrainingData ? reference?.testIds : undefined, options.all);
  const test = subset(corpus, rows);
  const predictions = predictionsAt(await scoreSamples(model, test, options), threshold);
  const known = { baselines: reference?.baselines, leakFree: reference && unseenBy(reference, test.entries) };
  return evaluationOf(corpus, scope, assess(test, predictions, known));
}

/** The samples that have no prediction stand in for the model's training data. */
function learnFromRest(corpus: Corpus, test: number[]): Parameters<typeof assess>[2] {
  const predicted = new Set(test);
  const rest = range(corpus.entries.length).filter((row) => !predicted.has(row));
  try {
    const split = splitCorpus(corpus, { rows: rest, deduplicate: false });
    const parts = { train: split.train.concat(split.test), validation: split.validation, test };
    const unleaked = new Set(leakFreeRows(corpus, parts));
    return {
      baselines: fitBaselines(fittingData(corpus, parts), 1),
      leakFree: test.flatMap((row, i) => (unleaked.has(row) ? i : [])),
    };
  } catch (error) {
    // They are too few, or of one class.
    if (error instanceof InputError) return {};
    throw error;
  }
}

/** `file` holds `id TAB label [TAB probability]`, or is a CSV or JSON Lines table with those columns. */
export async function evaluatePredictions(
  file: string,
  dataset: DatasetSpec,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const [source] = await sourcesOf([dataset], options);
  const corpus = await loadCorpus(source, options);
  const { rows, predictions } = await readPredictions(file, corpus);
  return evaluationOf(corpus, "predicted", assess(subset(corpus, rows), predictions, learnFromRest(corpus, rows)));
}
