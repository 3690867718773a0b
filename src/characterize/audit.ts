/** Checks a dataset for what inflates or spoils a detector's scores. */

import type { Corpus } from "../datasets/corpus.ts";
import { checks } from "./checks/index.ts";
import { type AuditOptions, type Evidence, gatherEvidence } from "./evidence.ts";
import type { Finding } from "./finding.ts";
import type { RankedLabel } from "./label-ranking.ts";

/** Croft et al.'s (2023) attributes, each a share of the samples. Higher is better. */
export interface Quality {
  /** Samples left once the exact, renamed and near duplicates of each label are removed. */
  uniqueness: number | null;
  /** Samples whose tokens do not occur with the other label. */
  consistency: number | null;
  /** Functions that are whole. Null for a dataset of slices. */
  completeness: number | null;
}

export interface Audit {
  /** Warnings first. */
  findings: Finding[];
  quality: Quality;
  /** The most doubtful tenth of the labels, a thousand at most. Empty if the labels cannot be learnt well enough to tell. */
  doubtfulLabels: RankedLabel[];
}

const mostDoubtful = 1000;

function qualityOf({ corpus, copies, conflicts, raw }: Evidence): Quality {
  const shareLeft = (lost: number, all: number): number | null => (all > 0 ? 1 - lost / all : null);
  const functions = raw.completeness.filter(Boolean);
  return {
    uniqueness: shareLeft(copies.length, corpus.entries.length),
    consistency: shareLeft(conflicts.flat().length, corpus.entries.length),
    completeness: shareLeft(functions.filter((state) => state !== "complete").length, functions.length),
  };
}

export function auditCorpus(corpus: Corpus, options: AuditOptions = {}): Audit {
  const evidence = gatherEvidence(corpus, options);
  const findings = checks.flatMap((check, done) => {
    options.onProgress?.({ stage: "Running the checks", done, total: checks.length });
    return check(evidence);
  });
  const { ranking, informative } = evidence.labelRanking;
  return {
    findings: findings.sort((a, b) => Number(a.severity === "note") - Number(b.severity === "note")),
    quality: qualityOf(evidence),
    doubtfulLabels: informative ? ranking.slice(0, Math.min(mostDoubtful, Math.ceil(ranking.length / 10))) : [],
  };
}
