/** `train`: one detector on one dataset, tested on that dataset's test part and saved as a model folder. */

import { join } from "node:path";
import type { Context } from "../base/context.ts";
import { InputError, requireChoice, UsageError } from "../base/errors.ts";
import { saveFile } from "../base/files.ts";
import { type Preset, presets, sampleLimitOf } from "../base/presets.ts";
import { type Corpus, type Counts, subset } from "../datasets/corpus.ts";
import type { Columns } from "../datasets/item.ts";
import { loadCorpus } from "../datasets/load.ts";
import { fittingData, type SplitSizes, shipsSplit, splitLines, splitSizes } from "../datasets/parts.ts";
import { fingerprintSource } from "../datasets/read.ts";
import { type Granularity, type SplitMethod, splitMethods } from "../datasets/sample.ts";
import { type DatasetSpec, sourcesOf } from "../datasets/source-list.ts";
import { leakFreeRows, splitCorpus } from "../datasets/splits.ts";
import { type Assessment, assess } from "../detectors/assessment.ts";
import { fitBaselines } from "../detectors/baselines.ts";
import { predictionsAt } from "../detectors/evaluation.ts";
import { scoreSamples, trainModel } from "../detectors/model.ts";
import { checkModelFolder, saveModel } from "../detectors/model-folder.ts";
import { analysesFor, type DetectorName, detectorNames, sliceDetectors } from "../detectors/names.ts";
import { predictionLines } from "../detectors/prediction-files.ts";
import { marksOf } from "../detectors/reference.ts";
import { judgeSlices, type SliceJudgement } from "../detectors/slice-evaluation.ts";
import type { Scores } from "../stats/scores.ts";

export interface TrainOptions extends Context {
  /** A new or empty folder, or an earlier model's. */
  out: string;
  /** Default: bgru, or sysevr for slices. */
  detector?: DetectorName;
  /** Default: function. A dataset of slices is read as it is. */
  granularity?: Granularity;
  preset?: Preset;
  seed?: number;
  /** A cap on the epochs. */
  epochs?: number;
  /** Default: the split that the dataset ships with, or else group. */
  split?: SplitMethod;
  sensitiveCalls?: string[];
  columns?: Columns;
}

export interface TrainResult extends Assessment {
  dataset: string;
  out: string;
  detector: DetectorName;
  counts: Counts;
  notes: string[];
  split: { method: SplitMethod } & SplitSizes;
  epochs: number;
  threshold: number;
  validation: Scores;
  /** For a model trained on slices: its scores on the single slices of the test functions. */
  slices?: Omit<SliceJudgement, "roc">;
}

function granularityFor({ name, entries }: Corpus, asked: Granularity): Granularity {
  if (asked === "function" || entries.every(({ sample }) => sample.slice)) return "function";
  if (entries.some(({ sample }) => sample.flawLines?.length)) return asked;
  throw new InputError(`${name} has no flaw lines to label slices by. Train it with --granularity function.`);
}

export async function train(dataset: DatasetSpec, options: TrainOptions): Promise<TrainResult> {
  const { out, preset = "standard", seed = 1, epochs, sensitiveCalls, threads, onProgress } = options;
  const { granularity: asked = "function", detector = asked === "slice" ? sliceDetectors[0] : "bgru" } = options;
  requireChoice("detector", detector, detectorNames);
  requireChoice("preset", preset, presets);
  requireChoice("split", options.split ?? "group", splitMethods);
  if (!out) throw new UsageError("No model folder was given. Name one with --out.");
  const [source] = await sourcesOf([dataset], { columns: options.columns, outputs: [out] });
  await checkModelFolder(out);

  const context = { threads, onProgress };
  const analyses = analysesFor(detector, asked);
  const corpus = await loadCorpus(source, { analyses, limit: sampleLimitOf(preset), seed, sensitiveCalls, ...context });
  const granularity = granularityFor(corpus, asked);
  const method = options.split ?? (shipsSplit(corpus) ? "given" : "group");
  const split = splitCorpus(corpus, { method, seed });
  const data = fittingData(corpus, split);
  const model = await trainModel(detector, data, { preset, seed, granularity, epochs, ...context });

  const test = subset(corpus, split.test);
  const predictions = predictionsAt(await scoreSamples(model, test, context), model.threshold);
  const baselines = fitBaselines(data, seed);
  const unleaked = new Set(leakFreeRows(corpus, split));
  const assessment = assess(test, predictions, {
    baselines,
    leakFree: split.test.flatMap((row, i) => (unleaked.has(row) ? i : [])),
  });
  const slices = granularity === "slice" ? await judgeSlices(model, corpus, split, { seed, ...context }) : undefined;

  const reference = {
    source: await fingerprintSource(source),
    testIds: test.entries.map(({ sample }) => sample.id),
    seen: marksOf(data.train.entries.concat(data.validation.entries)),
    baselines,
  };
  await saveModel(
    { ...model, trainedOn: { ...model.trainedOn, name: corpus.name }, test: assessment.test, reference },
    out,
  );
  await saveFile(join(out, "split.jsonl"), splitLines(corpus, split));
  await saveFile(join(out, "predictions.jsonl"), predictionLines(test.entries, predictions));
  return {
    dataset: corpus.name,
    out,
    detector,
    counts: corpus.counts,
    notes: corpus.notes,
    split: { method, ...splitSizes(split) },
    epochs: model.history.length,
    threshold: model.threshold,
    validation: model.validation,
    ...assessment,
    ...(slices && { slices: { scores: slices.scores, baselines: slices.baselines, threshold: slices.threshold } }),
  };
}
