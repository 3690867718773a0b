/** How complex the code is: the paper's Table 6, and the distributions behind its means. */

import { groupBy } from "../../base/collections.ts";
import type { FeatureComparison } from "../../characterize/compare.ts";
import { type Distribution, type FeatureName, featureNames, type PartSummary } from "../../characterize/features.ts";
import type { DatasetProfile, ProfileResults } from "../../characterize/profile.ts";
import type { Effect } from "../../stats/effect-size.ts";
import { type Section, showFigure, showTable } from "../exhibits.ts";
import { boxFigure } from "../figures/boxes.ts";
import type { Markup } from "../markup.ts";
import { fixed, type Quantity, signed, type Table } from "../table.ts";
import { partsOf } from "./datasets.ts";

const labels: Record<FeatureName, { plain: string; mean: string }> = {
  cyclomatic: { plain: "Cyclomatic", mean: "AvgCyclomatic" },
  essential: { plain: "Essential", mean: "AvgEssential" },
  lines: { plain: "Lines", mean: "AvgLine" },
  codeLines: { plain: "Lines of code", mean: "AvgCodeLines" },
  countInput: { plain: "Inputs", mean: "AvgCountInput" },
  countOutput: { plain: "Outputs", mean: "AvgCountOutput" },
};
const plainLabels = featureNames.map((name) => labels[name].plain);
const mostPairs = 300;

function distributionOf({ distributions }: PartSummary, name: FeatureName): Distribution | undefined {
  return distributions.find(({ feature }) => feature === name);
}

function meanTable(datasets: DatasetProfile[]): Table {
  const means = (part: PartSummary): Quantity[] =>
    featureNames.map((name) => fixed(distributionOf(part, name)?.mean, 2));
  return {
    id: "table-6",
    name: "Table 6",
    title: "Code features",
    caption:
      "Means over the samples that gave a function, counted as SciTools Understand counts them: cyclomatic and essential complexity, physical lines, lines of code, and a function's inputs and outputs. A few huge functions move a mean, so see the distributions too.",
    columns: ["Dataset", ...featureNames.map((name) => labels[name].mean)],
    rows: datasets.flatMap((dataset) => [
      { cells: [dataset.name, ...means(dataset)] },
      ...partsOf(dataset).map((part) => ({ cells: [`${dataset.name}: ${part.part}`, ...means(part)], minor: true })),
    ]),
  };
}

function distributionFigure(datasets: DatasetProfile[]): Markup | false {
  const title = "Distributions of the features";
  const caption =
    "Vulnerable samples are the upper, filled boxes and safe ones the lower, open boxes. A box spans the quartiles, its bar is the median, and whiskers reach the 5th and 95th percentiles. The scale is log(1 + x).";
  const panels = featureNames.map((name) => ({
    title: labels[name].plain,
    rows: datasets.map((dataset) => {
      const { vulnerable = null, safe = null } = distributionOf(dataset, name) ?? {};
      return { label: dataset.name, vulnerable, safe };
    }),
  }));
  return datasets.length > 0 && showFigure({ id: "distributions", title, caption }, boxFigure(title, panels));
}

function deltaOf(effect: Effect | null | undefined): Quantity {
  const strong = effect?.magnitude === "medium" || effect?.magnitude === "large";
  return { ...signed(effect?.delta, 2, effect?.interval), strong };
}

function classTable(datasets: DatasetProfile[]): Table {
  return {
    id: "class-differences",
    title: "Vulnerable against safe samples",
    caption:
      "Cliff's δ with its 95% interval: how much more often the vulnerable one of a random pair has the higher value than the lower. Bold is a medium or large difference (0.33 or more).",
    columns: ["Dataset", ...plainLabels],
    rows: datasets.map((dataset) => ({
      cells: [dataset.name, ...featureNames.map((name) => deltaOf(distributionOf(dataset, name)?.effect))],
    })),
  };
}

function pairTable(comparisons: FeatureComparison[]): Table {
  const pairs = [...groupBy(comparisons, ({ first, second }) => JSON.stringify([first, second])).values()];
  const cut = pairs.length > mostPairs ? ` These are the first ${mostPairs} pairs; the JSON file has all.` : "";
  return {
    id: "dataset-differences",
    title: "One dataset against another",
    caption: `Cliff's δ with its 95% interval, positive where the first has the higher values. Bold is 0.33 or more.${cut}`,
    columns: ["First", "Second", ...plainLabels],
    keys: 1,
    rows: pairs.slice(0, mostPairs).map((pair) => ({
      cells: [
        pair[0].first,
        pair[0].second,
        ...featureNames.map((name) => deltaOf(pair.find(({ feature }) => feature === name))),
      ],
    })),
  };
}

export function featureSection({ datasets, comparisons }: ProfileResults): Section {
  const measured = datasets.filter(({ distributions }) => distributions.length > 0);
  const parts = [
    showTable(meanTable(measured)),
    distributionFigure(measured),
    showTable(classTable(measured)),
    showTable(pairTable(comparisons)),
  ];
  return { id: "features", title: "Code features", parts };
}
