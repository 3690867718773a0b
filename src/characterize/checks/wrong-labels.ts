/** Labels that the rest of the dataset speaks against. */

import { formatFixed } from "../../base/format.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding, samplesOutOf } from "../finding.ts";

const doubtfulBelow = 0.25;

export function checkWrongLabels({ corpus: { entries }, labelRanking }: Evidence): Finding[] {
  const { ranking, auc, informative } = labelRanking;
  const doubtful = ranking.filter(({ confidence }) => confidence < doubtfulBelow);
  if (!informative || doubtful.length === 0) return [];
  return [
    {
      check: "wrong-labels",
      severity: "note",
      summary: `The label is likely wrong in ${samplesOutOf(doubtful.length, entries.length)}, going by a model of the other samples with out-of-fold AUC ${formatFixed(auc, 2)}.`,
      explanation: `The model gives each of these labels a probability under ${doubtfulBelow}. They are the first to review, not proven errors: the lower its AUC, the more of them are merely hard.`,
      count: doubtful.length,
      measures: { share: doubtful.length / entries.length, auc },
      examples: examplesOf(doubtful, ({ row, confidence }) =>
        exampleOf(entries[row].sample, `Its label has probability ${formatFixed(confidence)}.`),
      ),
    },
  ];
}
