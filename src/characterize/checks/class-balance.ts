/** The share of vulnerable samples, and what it lets a constant answer score. */

import { formatCount, formatFixed, formatPercent } from "../../base/format.ts";
import type { Evidence } from "../evidence.ts";
import { exampleOf, examplesOf, type Finding } from "../finding.ts";

/** A class below this share of the samples is rare enough for accuracy to mislead. */
const rareShare = 0.2;

export function checkClassBalance({ corpus: { entries } }: Evidence): Finding[] {
  if (entries.length === 0) return [];
  const vulnerable = entries.filter(({ sample }) => sample.label === 1).length;
  const share = vulnerable / entries.length;
  const rarer = entries.filter(({ sample }) => sample.label === (share <= 0.5 ? 1 : 0));
  const [accuracy, f1] = [1 - share, (2 * share) / (1 + share)];
  return [
    {
      check: "class-balance",
      severity: rarer.length < rareShare * entries.length ? "warning" : "note",
      summary: `The classes are ${formatCount(vulnerable)} vulnerable (${formatPercent(share)}) to ${formatCount(entries.length - vulnerable)} safe: always answering "safe" has accuracy ${formatFixed(accuracy, 2)}, and always "vulnerable" has F1 ${formatFixed(f1, 2)}.`,
      explanation:
        "Accuracy and F1 depend on the class balance, so they cannot be compared across datasets. Use AUC or MCC, beside the baselines.",
      count: rarer.length,
      measures: { vulnerableShare: share, alwaysSafeAccuracy: accuracy, alwaysVulnerableF1: f1 },
      examples: examplesOf(rarer.slice(0, 3), ({ sample }) => exampleOf(sample, "In the smaller class.")),
    },
  ];
}
