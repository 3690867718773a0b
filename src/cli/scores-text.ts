/** Scores as the terminal shows them. */

import { counted, formatCount, formatFixed, formatPercent } from "../base/format.ts";
import type { Counts } from "../datasets/corpus.ts";
import type { Assessment } from "../detectors/assessment.ts";
import type { FullScores } from "../detectors/evaluation.ts";
import { textTable } from "./output.ts";

/** " (3 duplicate, 1 empty)" */
export function byReason(counts: Partial<Record<string, number>>): string {
  const reasons = Object.entries(counts).map(([reason, count = 0]) => `${formatCount(count)} ${reason}`);
  return reasons.length > 0 ? ` (${reasons.join(", ")})` : "";
}

export function countsText(name: string, { read, kept, vulnerable, dropped }: Counts): string {
  const lost = read > kept ? `, ${formatCount(read - kept)} dropped${byReason(dropped)}` : "";
  return `${name}: ${counted(kept, "sample")}, ${formatCount(vulnerable)} vulnerable (${formatPercent(vulnerable / kept)})${lost}`;
}

export function scoresTable(rows: [name: string, scores: FullScores][]): string {
  return textTable([
    ["", "Samples", "Accuracy", "Precision", "Recall", "F1", "MCC", "AUC", "PR-AUC", "Length-matched"],
    ...rows.map(([name, { samples, accuracy, precision, recall, f1, mcc, auc, prAuc, lengthMatchedAuc }]) => [
      name,
      formatCount(samples),
      ...[accuracy, precision, recall, f1, mcc, auc, prAuc, lengthMatchedAuc].map((value) => formatFixed(value)),
    ]),
  ]);
}

export function assessmentText(name: string, { test, leakFree, baselines, flags, vdScore, pairs }: Assessment): string {
  const leaks = test.samples - (leakFree?.samples ?? test.samples);
  const unleaked: [string, FullScores][] = leakFree && leaks > 0 ? [["  leak-free part", leakFree]] : [];
  const lines = [scoresTable([[name, test], ...unleaked, ...Object.entries(baselines)]), ""];
  if (leaks > 0)
    lines.push(
      `${counted(leaks, "test sample has", "test samples have")} a duplicate or a relative in the training data.`,
    );
  if (vdScore !== null)
    lines.push(`VD-S: ${formatPercent(vdScore)} of the vulnerable samples are missed at 0.5% false positives.`);
  if (pairs) {
    const [right, vulnerable, safe, reversed] = [
      pairs.correct,
      pairs.bothVulnerable,
      pairs.bothSafe,
      pairs.reversed,
    ].map((share) => formatPercent(share));
    lines.push(
      `Of ${counted(pairs.pairs, "pair")}: ${right} right, ${vulnerable} both vulnerable, ${safe} both safe, ${reversed} reversed.`,
    );
  }
  return [...lines, ...flags.map(({ message }) => `Warning: ${message}`)].join("\n").trimEnd();
}
