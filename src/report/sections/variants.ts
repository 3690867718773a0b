/** The paper's protocol, matched sizes and cleaned data, each beside the strict protocol on all the data. */

import { distinct, groupBy } from "../../base/collections.ts";
import type { Advice, Metric, StudyResults, Summary } from "../../study/results.ts";
import { type Section, showTable } from "../exhibits.ts";
import { type Column, count, type Row, signed, type Table } from "../table.ts";
import {
  flaggedScoreOf,
  howToRead,
  labeller,
  metricLabels,
  type Scored,
  scoreOf,
  wholeModels,
  withBaselines,
} from "./scores.ts";

interface Comparison {
  variant: Summary["variant"];
  title: string;
  caption: string;
  shown: Metric[];
}

const comparisons: Comparison[] = [
  {
    variant: "paper",
    title: "The paper's protocol beside the strict one",
    caption: "The paper splits rows at random, keeps duplicates and cuts at 0.5. A gain shows what that lets through.",
    shown: ["f1", "auc"],
  },
  {
    variant: "matched",
    title: "Training at one size and class balance",
    caption: "Every training set is cut to the same number of each class, which tells better data from more data.",
    shown: ["auc", "lengthMatchedAuc"],
  },
  {
    variant: "cleaned",
    title: "Training on cleaned data",
    caption:
      "Only the training and validation rows that `vulnassay clean` keeps are used. The test sets are unchanged.",
    shown: ["auc", "lengthMatchedAuc"],
  },
];

function identityOf({ label, model }: Scored): string {
  return model ? `model ${model.detector}` : label;
}

function comparisonTable(results: StudyResults, { variant, title, caption, shown }: Comparison): Table {
  const varied = wholeModels(results, variant);
  const labelOf = labeller(results);
  const arms = [
    { arm: "strict", models: wholeModels(results) },
    { arm: variant, models: varied },
  ];
  const slots = (["own", "outside"] as const)
    .filter((test) => varied.some((model) => model.test === test))
    .flatMap((test) => shown.flatMap((metric) => arms.map((arm) => ({ test, metric, ...arm }))));
  const rows = [...groupBy(varied, ({ trainedOn }) => trainedOn)].flatMap(([name, own]) => {
    const groups = slots.map(({ test, models }) =>
      withBaselines(
        models.filter((model) => model.trainedOn === name && model.test === test),
        labelOf,
      ),
    );
    return withBaselines(
      own.filter(({ test }) => test === own[0].test),
      labelOf,
    ).map((scored): Row => {
      const scores = slots.map(({ metric }, i) => {
        const found = groups[i].find((other) => identityOf(other) === identityOf(scored));
        return (metric === "auc" ? flaggedScoreOf : scoreOf)(found, metric);
      });
      return { cells: [name, scored.label, ...scores], minor: !scored.model };
    });
  });
  const columns = slots.map(({ test, metric, arm }): Column => [`${metricLabels[metric]}, ${test}`, arm]);
  return {
    id: `variant-${variant}`,
    title,
    caption: `${caption} ${howToRead(results)}`,
    columns: ["Training set", "Detector", ...columns],
    keys: 1,
    rows,
  };
}

function cleaningTable(cleaning: Advice["cleaning"]): Table {
  const reasons = distinct(cleaning.flatMap(({ removed }) => Object.keys(removed)));
  return {
    id: "cleaning",
    title: "What cleaning removes, and its effect",
    caption:
      "The samples that `vulnassay clean` would remove from the whole dataset. The effect is the length-matched AUC on the outside set after training on the cleaned rows, less that before, with a paired 95% interval.",
    columns: ["Dataset", ...reasons.map((reason): Column => ["Removed", reason]), "Detector", "Effect"],
    rows: cleaning.map(({ dataset, removed, detector, outsideEffect }) => ({
      cells: [
        dataset,
        ...reasons.map((reason) => count(removed[reason] ?? 0)),
        detector,
        signed(outsideEffect?.mean, 3, outsideEffect?.interval),
      ],
    })),
  };
}

export function variantSection(results: StudyResults): Section {
  const parts = comparisons.map((comparison) => showTable(comparisonTable(results, comparison)));
  return { id: "variants", title: "Variants", parts: [...parts, showTable(cleaningTable(results.advice.cleaning))] };
}
