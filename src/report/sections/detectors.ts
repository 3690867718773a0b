/** How the detectors do: the paper's Table 5 and Figures 3 and 4, and every training set against every test set. */

import { distinct } from "../../base/collections.ts";
import type { StudyResults } from "../../study/results.ts";
import { type Section, showFigure, showTable } from "../exhibits.ts";
import { heatMapFigure } from "../figures/heat-map.ts";
import { rocFigure } from "../figures/roc.ts";
import type { Markup } from "../markup.ts";
import { fixed, type Quantity } from "../table.ts";
import {
  byTrainingSet,
  curvesOf,
  flaggedScoreOf,
  howToRead,
  howToReadCurves,
  labeller,
  scoreTable,
  testSizes,
  wholeModels,
  withBaselines,
} from "./scores.ts";

const tests = {
  own: { table: "5a", figure: "3", where: "their own test sets", what: "The test part of the dataset trained on." },
  outside: {
    table: "5b",
    figure: "4",
    where: "the outside set",
    what: "No model was trained on it, and it has lost whatever duplicates a training set.",
  },
};

function testedOn(results: StudyResults, test: keyof typeof tests): (Markup | false)[] {
  const { table, figure, where, what } = tests[test];
  const models = wholeModels(results).filter((model) => model.test === test);
  const groups = byTrainingSet(models, labeller(results));
  const title = `ROC curves on ${where}`;
  const panels = groups.map(([name, group]) => ({ title: `Trained on ${name}`, curves: curvesOf(group) }));
  return [
    showTable({
      id: `table-${table}`,
      name: `Table ${table}`,
      title: `Detectors on ${where}`,
      caption: `${what} ${testSizes(models)} ${howToRead(results)}`,
      ...scoreTable(groups),
    }),
    showFigure(
      { id: `figure-${figure}`, name: `Figure ${figure}`, title, caption: howToReadCurves },
      rocFigure(title, panels),
    ),
  ];
}

function transferFigure(results: StudyResults): Markup | false {
  const models = wholeModels(results);
  const rows = distinct(models.map(({ trainedOn }) => trainedOn));
  const columns = results.datasets.map(({ name }) => name);
  if (rows.length === 0 || columns.length < 2) return false;
  const pairs = rows.map((row) =>
    columns.map((column) =>
      withBaselines(
        models.filter((one) => one.trainedOn === row && one.testedOn === column),
        labeller(results),
      ),
    ),
  );
  const mapOf = (name: string, baseline: boolean): Quantity[][] =>
    pairs.map((row) =>
      row.map((group) => {
        const found = group.find(({ label, model }) =>
          baseline ? !model && label === name : model?.detector === name,
        );
        const { value, interval, flag } = flaggedScoreOf(found, "auc");
        return { ...fixed(value, 2, interval), flag };
      }),
    );
  const maps = [
    ...distinct(models.map(({ detector }) => detector)).map((name) => ({ title: name, cells: mapOf(name, false) })),
    ...["bag-of-tokens", "length"].map((name) => ({ title: `${name} (baseline)`, cells: mapOf(name, true) })),
  ];
  const title = "AUC when trained on one dataset and tested on another";
  const caption = `Rows are trained on, and columns tested on. Blue is above chance and orange below. Test samples that duplicate the training set are left out. ${howToRead(results)}`;
  return showFigure({ id: "transfer", title, caption }, heatMapFigure(title, maps, { rows, columns }));
}

export function detectorSection(results: StudyResults): Section {
  const parts = [...testedOn(results, "own"), ...testedOn(results, "outside"), transferFigure(results)];
  return { id: "detectors", title: "Detectors", parts };
}
