/** Slices against whole functions: the paper's Table 3 and Figure 2. */

import type { StudyResults, Summary } from "../../study/results.ts";
import { type Section, showFigure, showTable } from "../exhibits.ts";
import { rocFigure } from "../figures/roc.ts";
import {
  byTrainingSet,
  curvesOf,
  howToRead,
  howToReadCurves,
  labeller,
  type Scored,
  scoreTable,
  testSizes,
  wholeModels,
} from "./scores.ts";

export function granularitySection(results: StudyResults): Section {
  const labelOf = labeller(results, ({ detector, trainedAt }) => `${detector} on ${trainedAt}s`);
  const whole = wholeModels(results);
  const sliced = results.summaries.filter((model) => model.variant === "strict" && !whole.includes(model));
  const onSlices = sliced.filter(({ test, scoredAt }) => test === "own" && scoredAt === "slice");
  const beside = (test: Summary["test"]): [string, Scored[]][] => {
    const models = sliced.filter((model) => model.test === test && !onSlices.includes(model));
    const rivals = whole.filter((rival) =>
      models.some((model) =>
        (["detector", "trainedOn", "testedOn"] as const).every((key) => model[key] === rival[key]),
      ),
    );
    return byTrainingSet([...rivals, ...models], labelOf);
  };
  const own = beside("own");
  const title = "ROC curves of training on functions and on slices";
  const panels = own.map(([name, group]) => ({ title: name, curves: curvesOf(group) }));
  const parts = [
    showTable({
      id: "table-3",
      name: "Table 3",
      title: "Training on functions and on slices",
      caption: `Both models are scored on the same test functions, and a function's slice score is the highest of its slices. More slices raise that maximum, so the slice model must also beat \`most-slices\`, a null baseline that gives each function the highest of as many random scores. ${howToRead(results)}`,
      ...scoreTable(own),
    }),
    showFigure({ id: "figure-2", name: "Figure 2", title, caption: howToReadCurves }, rocFigure(title, panels)),
    showTable({
      id: "slices-outside",
      title: "The same models on the outside set",
      caption: `Scored as in Table 3. ${howToRead(results)}`,
      ...scoreTable(beside("outside")),
    }),
    showTable({
      id: "single-slices",
      title: "Scores on single slices",
      caption: `A slice is vulnerable if it holds a flaw line. These are other samples than the functions of Table 3, in another class balance, so the two tables do not compare. ${testSizes(onSlices)} ${howToRead(results)}`,
      ...scoreTable(byTrainingSet(onSlices, labelOf)),
    }),
  ];
  return { id: "granularity", title: "Granularity", parts };
}
