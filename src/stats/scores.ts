/** How well a detector's scores match the labels. A score at or above the threshold means "vulnerable". */

import { averagePrecision, type Numbers, rank, rocAuc } from "./ranking.ts";

export { lengthMatchedAuc, prepareLengthMatchedAuc } from "./length-matched.ts";
export { prepareAuc, type RocPoint, rocAuc, rocCurve, vdScore } from "./ranking.ts";

/** What cannot be computed is null, except that precision, F1 and MCC with an empty denominator are 0. */
export interface Scores {
  samples: number;
  accuracy: number | null;
  precision: number;
  recall: number | null;
  f1: number;
  mcc: number;
  auc: number | null;
  /** Average precision. */
  prAuc: number | null;
  /** The share of samples called vulnerable. */
  flagged: number | null;
}

function ratio(numerator: number, denominator: number): number | null {
  return denominator > 0 ? numerator / denominator : null;
}

/** Matthews' correlation, from the true and false positives and the sizes of the classes. */
function mccOf(tp: number, fp: number, positives: number, negatives: number): number {
  const [fn, tn] = [positives - tp, negatives - fp];
  return ratio(tp * tn - fp * fn, Math.sqrt((tp + fp) * (tn + fn) * positives * negatives)) ?? 0;
}

/** The AUCs come from `ranked`, where that is not the probabilities, and are null without it. */
export function scoresOf(
  labels: Numbers,
  probabilities: Numbers,
  threshold: number,
  ranked: Numbers | null = probabilities,
): Scores {
  const samples = labels.length;
  let [tp, fp, positives] = [0, 0, 0];
  for (let i = 0; i < samples; i++) {
    positives += labels[i];
    if (probabilities[i] < threshold) continue;
    tp += labels[i];
    fp += 1 - labels[i];
  }
  const negatives = samples - positives;
  return {
    samples,
    accuracy: ratio(tp + negatives - fp, samples),
    precision: ratio(tp, tp + fp) ?? 0,
    recall: ratio(tp, positives),
    f1: ratio(2 * tp, tp + fp + positives) ?? 0,
    mcc: mccOf(tp, fp, positives, negatives),
    auc: ranked && rocAuc(labels, ranked),
    prAuc: ranked && averagePrecision(labels, ranked),
    flagged: ratio(tp + fp, samples),
  };
}

/**
 * The threshold that maximises MCC. Where the curve is flat its highest point is noise, so of the thresholds within two
 * standard errors, (1 − MCC²) / √n each, of the best, this takes the one that flags about as many samples as are
 * vulnerable. It is 0.5 if nothing can be separated.
 */
export function bestThreshold(labels: Numbers, scores: Numbers): number {
  const { cuts, positives, negatives } = rank(labels, scores);
  if (!positives || !negatives || cuts.length < 2) return 0.5;
  const candidates = cuts.slice(0, -1).map((cut, i) => ({
    threshold: (cut.score + cuts[i + 1].score) / 2,
    mcc: mccOf(cut.truePositives, cut.falsePositives, positives, negatives),
    miscount: Math.abs(cut.truePositives + cut.falsePositives - positives),
  }));
  const best = candidates.reduce((highest, { mcc }) => Math.max(highest, mcc), -1);
  const tolerance = (2 * Math.max(0, 1 - best ** 2)) / Math.sqrt(labels.length);
  const plateau = candidates.filter(({ mcc }) => mcc >= best - tolerance);
  return plateau.reduce((a, b) => (b.miscount < a.miscount ? b : a)).threshold;
}
