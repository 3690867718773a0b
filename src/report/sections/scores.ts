/** Models' scores as rows and curves, always beside their baselines. */

import { groupBy } from "../../base/collections.ts";
import { type Estimates, type Metric, metrics, type StudyResults, type Summary } from "../../study/results.ts";
import { paragraph, type Section } from "../exhibits.ts";
import type { Curve } from "../figures/roc.ts";
import { count, fixed, intervalText, percent, type Quantity, type Row, type Table, valueText } from "../table.ts";

export const metricLabels: Record<Metric, string> = {
  accuracy: "Accuracy (%)",
  precision: "Precision (%)",
  recall: "Recall (%)",
  f1: "F1 (%)",
  mcc: "MCC",
  auc: "AUC",
  prAuc: "PR-AUC",
  lengthMatchedAuc: "Length-matched AUC",
};

/** What a table of scores prints as one row. */
export interface Scored {
  label: string;
  scores: Estimates;
  /** Absent for a baseline. */
  model?: Summary;
}

type Labeller = (model: Summary) => string;

/** A label says so if failed tasks or imported predictions leave its model short of seeds. */
export function labeller(
  { settings: { seeds } }: StudyResults,
  nameOf: Labeller = (model) => model.detector,
): Labeller {
  return (model) => nameOf(model) + (model.seeds < seeds.length ? ` (${model.seeds} of ${seeds.length} seeds)` : "");
}

export function scoreOf(scored: Scored | undefined, metric: Metric): Quantity {
  const { mean, interval } = scored?.scores[metric] ?? {};
  return metricLabels[metric].endsWith("(%)") ? percent(mean, interval) : fixed(mean, 3, interval);
}

export function flaggedScoreOf(scored: Scored | undefined, metric: Metric): Quantity {
  return { ...scoreOf(scored, metric), flag: scored?.model?.flags.map(({ message }) => message).join(" ") };
}

export function howToRead({ settings: { seeds } }: StudyResults): string {
  const means =
    seeds.length > 1
      ? `Means over ${seeds.length} seeds, with Student's 95% intervals.`
      : "One seed, so there are no intervals.";
  return `${means} † marks a model that predicts one class, or whose AUC does not exceed a baseline's.`;
}

/** The models that were trained on their dataset's samples as they come, not on slices cut from them. */
export function wholeModels({ summaries, datasets }: StudyResults, variant: Summary["variant"] = "strict"): Summary[] {
  const units = new Map(datasets.map(({ name, granularity }) => [name, granularity]));
  return summaries.filter((model) => model.variant === variant && model.trainedAt === units.get(model.trainedOn));
}

/** The models share a training set and a test set. Their baselines are those of the one with the most seeds. */
export function withBaselines(models: Summary[], labelOf: Labeller): Scored[] {
  const fullest = models.toSorted((a, b) => b.seeds - a.seeds);
  const baselines = groupBy(
    fullest.flatMap((model) => Object.entries(model.baselines)),
    ([name]) => name,
  );
  return [
    ...models.map((model) => ({ label: labelOf(model), scores: model.scores, model })),
    ...[...baselines].map(([label, [[, scores]]]) => ({ label, scores })),
  ];
}

export function byTrainingSet(models: Summary[], labelOf: Labeller): [string, Scored[]][] {
  return [...groupBy(models, ({ trainedOn }) => trainedOn)].map(([name, own]) => [name, withBaselines(own, labelOf)]);
}

export function testSizes(models: Summary[]): string {
  const sizes = [...groupBy(models, ({ testedOn }) => testedOn)];
  return `Test samples: ${sizes.map(([name, [{ samples }]]) => `${name} ${valueText(count(samples))}`).join(", ")}.`;
}

export function scoreTable(groups: [string, Scored[]][]): Pick<Table, "columns" | "keys" | "rows"> {
  const rowOf = (name: string, scored: Scored): Row => ({
    cells: [
      name,
      scored.label,
      ...metrics.map((metric) => (metric === "auc" ? flaggedScoreOf : scoreOf)(scored, metric)),
    ],
    minor: !scored.model,
  });
  return {
    columns: ["Training set", "Detector", ...metrics.map((metric) => metricLabels[metric])],
    keys: 1,
    rows: groups.flatMap(([name, group]) => group.map((scored) => rowOf(name, scored))),
  };
}

export function curvesOf(group: Scored[]): Curve[] {
  return group
    .filter(({ label, model }) => model || label !== "always-vulnerable")
    .map((scored) => {
      const auc = flaggedScoreOf(scored, "auc");
      const score = `${auc.flag ? "†" : ""}${valueText(auc)} ${intervalText(auc)}`;
      return { label: scored.label, score, points: scored.model?.roc ?? [] };
    });
}

export const howToReadCurves =
  "Each curve is the mean true positive rate over seeds; the diagonal is chance. The key gives each AUC, and the baselines' in grey; † is as in the table.";

export function baselineSection({ summaries }: StudyResults): Section {
  const introduction = paragraph(
    "Every score stands beside three baselines that understand no code, in italics: always answering “vulnerable”, the function's length, and logistic regression on a bag of tokens. They face the same test samples. Thresholds maximise MCC on validation data, and PR-AUC is average precision. Length-matched AUC compares only samples whose token counts lie within 10% of each other, so that length alone scores 0.5.",
  );
  return { id: "scores", title: "Reading the scores", parts: [summaries.length > 0 && introduction] };
}
