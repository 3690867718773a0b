/** All that `train` and `evaluate` say about one test set. */

import { type Subset, subset } from "../datasets/corpus.ts";
import { type Baselines, type Flag, flagModel } from "./baselines.ts";
import {
  type Breakdown,
  breakDown,
  type FullScores,
  judge,
  judgeBaselines,
  type Predictions,
  predictionsAt,
  selectPredictions,
} from "./evaluation.ts";

export interface Assessment extends Breakdown {
  test: FullScores;
  /** On the same samples. */
  baselines: Record<string, FullScores>;
  flags: Flag[];
  /** The scores without the test samples that leak from training data. Null if it is unknown which do. */
  leakFree: FullScores | null;
}

/** With nothing to learn from, there is no bag of tokens, and the longer half of the samples is called vulnerable. */
function untrainedBaselines({ entries }: Subset): Record<string, FullScores> {
  const lengths = entries.map(({ tokens }) => tokens.length);
  const middle = lengths.toSorted((a, b) => a - b)[lengths.length >> 1];
  return {
    "always-vulnerable": judge(
      entries,
      predictionsAt(
        lengths.map(() => 1),
        0.5,
      ),
    ),
    length: judge(entries, predictionsAt(lengths, middle)),
  };
}

/** `leakFree` holds positions in `test`. */
export function assess(
  test: Subset,
  predictions: Predictions,
  known: { baselines?: Baselines; leakFree?: number[] },
): Assessment {
  const scores = judge(test.entries, predictions);
  const baselines = known.baselines ? judgeBaselines(known.baselines, test) : untrainedBaselines(test);
  return {
    test: scores,
    baselines,
    flags: flagModel(scores, baselines),
    leakFree: known.leakFree
      ? judge(subset(test, known.leakFree).entries, selectPredictions(predictions, known.leakFree))
      : null,
    ...breakDown(test.entries, predictions),
  };
}
