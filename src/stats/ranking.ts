/** Measures of how scores order the samples, whatever the threshold. Label 1 is vulnerable, and should score higher. */

export type Numbers = ArrayLike<number>;

/** An AUC with its sorting done. `weights` says how often each sample counts, as in a bootstrap replicate. */
export type WeightedAuc = (weights?: Numbers) => number | null;

/** What is flagged when every score of at least `score` counts as vulnerable. */
export interface Cut {
  score: number;
  truePositives: number;
  falsePositives: number;
}

export interface Ranking {
  /** One per distinct score, the highest first. */
  cuts: Cut[];
  positives: number;
  negatives: number;
}

function descendingOrder(scores: Numbers): Uint32Array {
  return Uint32Array.from({ length: scores.length }, (_, i) => i).sort((a, b) => scores[b] - scores[a] || a - b);
}

export function rank(labels: Numbers, scores: Numbers): Ranking {
  const order = descendingOrder(scores);
  const cuts: Cut[] = [];
  let positives = 0;
  for (const [i, row] of order.entries()) {
    positives += labels[row];
    if (scores[row] === scores[order[i + 1]]) continue;
    cuts.push({ score: scores[row], truePositives: positives, falsePositives: i + 1 - positives });
  }
  return { cuts, positives, negatives: order.length - positives };
}

/** Sorts once; each call of the result takes linear time. */
export function prepareAuc(labels: Numbers, scores: Numbers): WeightedAuc {
  const order = descendingOrder(scores);
  const vulnerable = Uint8Array.from(order, (row) => labels[row]);
  const endsTie = Uint8Array.from(order, (row, i) => Number(scores[row] !== scores[order[i + 1]]));
  return (weights) => {
    let [area, positives, negatives, positivesAbove, negativesAbove] = [0, 0, 0, 0, 0];
    for (let i = 0; i < order.length; i++) {
      const weight = weights ? weights[order[i]] : 1;
      positives += weight * vulnerable[i];
      negatives += weight * (1 - vulnerable[i]);
      if (!endsTie[i]) continue;
      area += ((negatives - negativesAbove) * (positives + positivesAbove)) / 2;
      positivesAbove = positives;
      negativesAbove = negatives;
    }
    return positives > 0 && negatives > 0 ? area / (positives * negatives) : null;
  };
}

/** The chance that a vulnerable sample outscores a safe one, a tie counting half. Null without both classes. */
export function rocAuc(labels: Numbers, scores: Numbers, weights?: Numbers): number | null {
  return prepareAuc(labels, scores)(weights);
}

/** Σ (recall_k − recall_{k−1}) · precision_k over the cuts. Null without both classes. */
export function averagePrecision(labels: Numbers, scores: Numbers): number | null {
  const { cuts, positives, negatives } = rank(labels, scores);
  if (!positives || !negatives) return null;
  let sum = 0;
  for (const [i, { truePositives, falsePositives }] of cuts.entries()) {
    const found = truePositives - (cuts[i - 1]?.truePositives ?? 0);
    sum += (found * truePositives) / (truePositives + falsePositives);
  }
  return sum / positives;
}

export type RocPoint = [falsePositiveRate: number, truePositiveRate: number];

/** From (0, 0) to (1, 1), thinned evenly along its length. Empty without both classes. */
export function rocCurve(labels: Numbers, scores: Numbers, maxPoints = 100): RocPoint[] {
  const { cuts, positives, negatives } = rank(labels, scores);
  if (!positives || !negatives) return [];
  const curve: RocPoint[] = [[0, 0]];
  let lastStep = 0;
  for (const cut of cuts) {
    const point: RocPoint = [cut.falsePositives / negatives, cut.truePositives / positives];
    const step = Math.floor(((point[0] + point[1]) / 2) * (maxPoints - 1));
    if (cuts.length < maxPoints || step > lastStep) curve.push(point);
    lastStep = step;
  }
  return curve;
}

/** PrimeVul's VD-S: the share of vulnerable samples missed while flagging at most 0.5% of the safe. Lower is better. */
export function vdScore(labels: Numbers, scores: Numbers, falsePositiveRate = 0.005): number | null {
  const { cuts, positives, negatives } = rank(labels, scores);
  if (!positives || !negatives) return null;
  const lowest = cuts.findLast((cut) => cut.falsePositives / negatives <= falsePositiveRate);
  return 1 - (lowest?.truePositives ?? 0) / positives;
}
