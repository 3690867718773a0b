/** Models' scores as rows and curves, always beside their baselines. */

import { groupBy } from "../../base/collections.ts";
import { type Estimates, type Metric, metrics, type StudyResults, type Summary } from "../../study/results.ts";
import type { Curve } from "../figures/roc.ts";
import { fixed, intervalText, percent, type Quantity, type Row, type Table, valueText } from "../table.ts";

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
export function withBaselines(models: Summary[], labelOf = (model: Summary): string => model.detector): Scored[] {
  const fullest = models.toSorted((a, b) => b.seeds - a.seeds);
  const baselines = groupBy(
    fullest.flatMap((model) => Object.entries(model.baselines)),
    ([name]) => name,
  );
  return [
    ...models.map((model) => {
      const fewer = model.seeds < fullest[0].seeds ? ` (${model.seeds} of ${fullest[0].seeds} seeds)` : "";
      return { label: labelOf(model) + fewer, scores: model.scores, model };
    }),
    ...[...baselines].map(([label, [[, scores]]]) => ({ label, scores })),
  ];
}

export function byTrainingSet(models: Summary[], labelOf?: (model: Summary) => string): [string, Scored[]][] {
  return [...groupBy(models, ({ trainedOn }) => trainedOn)].map(([name, own]) => [name, withBaselines(own, labelOf)]);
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
  "Each curve is the mean true positive rate over seeds; the diagonal is chance. The key gives each AUC, and the baselines' in grey.";
