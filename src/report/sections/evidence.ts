/** What the verdicts rest on, and the paper's own analysis by association. */

import { distinct, groupBy } from "../../base/collections.ts";
import { estimateOf } from "../../stats/intervals.ts";
import { type Factor, factors } from "../../study/factors.ts";
import type { Associations, Claim, Controlled, StudyResults } from "../../study/results.ts";
import { paragraph, type Section, showFigure, showTable } from "../exhibits.ts";
import { effectFigure } from "../figures/forest.ts";
import { type Column, count, fixed, type Quantity, signed, type Table } from "../table.ts";
import { metricLabels } from "./scores.ts";

const digits: Partial<Record<Factor, number>> = { separation: 4, spread: 4, length: 1 };

function claimTable(claims: Claim[]): Table {
  return {
    id: "claims",
    title: "The claims in figures",
    caption:
      "An effect is the favoured model's score less the other's, averaged over detectors, then seeds, then datasets. Its interval covers the resampling of test groups and of seeds, and the claims share the 5% risk (Bonferroni). Slices are compared with functions only on the test groups whose flaw lines are known. A random control should be neither supported nor contradicted.",
    columns: ["Claim", "Measure", "Verdict", "Effect", ["95% interval", "from"], ["95% interval", "to"]],
    rows: claims.map(({ statement, metric, verdict, effect, interval, factor }) => ({
      cells: [statement, metricLabels[metric], verdict, signed(effect), signed(interval?.[0]), signed(interval?.[1])],
      minor: factor === "random",
    })),
  };
}

function subsetTable({ subsets, runs }: Controlled): Table {
  const tests = distinct(runs.map(({ test }) => test));
  const scoreOf = (subset: Controlled["subsets"][number], test: Claim["test"]): Quantity => {
    const own = runs.filter(
      (run) =>
        run.test === test && (["dataset", "condition", "level"] as const).every((key) => run[key] === subset[key]),
    );
    const seeds = [...groupBy(own, ({ seed }) => seed).values()];
    const score = estimateOf(seeds.map((alike) => estimateOf(alike.map(({ scores }) => scores.auc))?.mean ?? null));
    return fixed(score?.mean, 3, score?.interval && [Math.max(0, score.interval[0]), Math.min(1, score.interval[1])]);
  };
  return {
    id: "subsets",
    title: "How far each factor moved, and what moved with it",
    caption:
      "Every factor's value in each training subset, as a mean over seeds; length is in tokens. The factor that was varied is bold. Where another differs between low and high too, the effect may belong to either. The plain AUC, with its 95% interval over seeds, shows whether the models learnt anything.",
    columns: [
      "Dataset",
      "Varied",
      "Level",
      "Samples",
      ...factors.map((name): Column => ["Value of", name]),
      ...tests.map((test): Column => ["AUC", test]),
    ],
    keys: 2,
    rows: subsets.map((subset) => {
      const { dataset, condition, level, samples, measures } = subset;
      const values = factors.map((name) => ({
        ...fixed(measures[name], digits[name] ?? 2),
        strong: name === condition,
      }));
      return {
        cells: [dataset, condition, level, count(samples), ...values, ...tests.map((test) => scoreOf(subset, test))],
        minor: condition === "random",
      };
    }),
  };
}

export function effectSection({ claims, controlled }: StudyResults): Section {
  const measured = [...claims, ...(controlled?.controls ?? [])].filter(({ effect }) => effect !== null);
  const design = paragraph(
    "Each factor is varied alone, within a dataset: a model is trained on a subset that is low in it and on one that is high, of equal size and class balance and, but for the length factor, of matched length. Two random subsets are the control. For a code factor, the own test samples are selected like the training samples; for separation and spread they are the whole test part.",
  );
  const title = "Effects for each dataset and detector";
  const caption =
    "Diamonds are pooled effects, with intervals corrected for the number of claims; dots have plain 95% intervals. Right of zero agrees with the claim, and an arrow marks an interval that runs off the scale.";
  const parts = [
    controlled !== null && design,
    showFigure({ id: "effect-plot", title, caption }, effectFigure(title, measured)),
    showTable(claimTable(measured)),
    controlled !== null && showTable(subsetTable(controlled)),
  ];
  return { id: "effects", title: "Effects", parts };
}

export function associationSection({ caveat, rows }: Associations): Section {
  const known = rows.filter(({ rho }) => rho !== null);
  const slots = distinct(known.map(({ test }) => test)).flatMap((test) =>
    distinct(known.map(({ detector }) => detector)).map((detector) => ({ test, detector })),
  );
  const table = showTable({
    id: "correlations",
    title: "Characteristics against AUC",
    caption:
      "Spearman's ρ across the training sets. Positive means that datasets with more of the characteristic gave a higher AUC. “all” is the mean AUC of the detectors.",
    columns: [
      "Characteristic",
      ...slots.map(({ test, detector }): Column => [test === "own" ? "Own test set" : "Outside set", detector]),
    ],
    rows: distinct(known.map(({ characteristic }) => characteristic)).map((name) => {
      const own = known.filter(({ characteristic }) => characteristic === name);
      const found = slots.map((slot) =>
        own.find(({ test, detector }) => test === slot.test && detector === slot.detector),
      );
      return { cells: [name, ...found.map((row) => signed(row?.rho, 2))] };
    }),
  });
  return { id: "associations", title: "Associations", parts: [paragraph(caveat), table] };
}
