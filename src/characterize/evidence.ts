/** What the audit's checks work from. Whatever two of them need is computed once, here. */

import type { Context } from "../base/context.ts";
import type { Corpus } from "../datasets/corpus.ts";
import { type Copy, findConflicts, findCopies } from "./copies.ts";
import type { Finding } from "./finding.ts";
import { drawFolds, type Folds } from "./folds.ts";
import { type LabelRanking, rankLabelsIn } from "./label-ranking.ts";
import { type RawText, readRawText } from "./raw-text.ts";

export interface Evidence {
  corpus: Corpus;
  others: readonly Corpus[];
  copies: Copy[];
  conflicts: number[][];
  raw: RawText;
  folds: Folds;
  labelRanking: LabelRanking;
}

/** Gives no finding when it finds nothing. */
export type Check = (evidence: Evidence) => Finding[];

export interface AuditOptions extends Context {
  /** Datasets to search for the same samples. */
  others?: readonly Corpus[];
  seed?: number;
}

export function gatherEvidence(corpus: Corpus, options: AuditOptions): Evidence {
  const folds = drawFolds(corpus, options.seed ?? 1);
  return {
    corpus,
    others: options.others?.filter((other) => other !== corpus) ?? [],
    raw: readRawText(corpus, options),
    copies: findCopies(corpus),
    conflicts: findConflicts(corpus),
    folds,
    labelRanking: rankLabelsIn(corpus, folds),
  };
}
