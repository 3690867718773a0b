/** How well one aspect of the samples, with no bearing on their safety, predicts the label. */

import { range } from "../base/collections.ts";
import { formatCount, formatFixed } from "../base/format.ts";
import { countTerms, tfIdf } from "../stats/sparse.ts";
import type { Evidence } from "./evidence.ts";
import { exampleOf, examplesOf, type Finding } from "./finding.ts";
import { fitFolds, rowsToFit, skillOf } from "./folds.ts";
import { findTellTales, type TellTale } from "./tell-tales.ts";
import type { Terms } from "./terms.ts";

export interface Aspect {
  check: string;
  /** The subject of the summary: "Names in the raw text". */
  subject: string;
  terms: Terms;
  /** Whether the terms are the dataset's own words, which are shown in quotes. */
  quoted?: boolean;
  /** A clause of the aspect's own figures. */
  detail?: string;
  advice: string;
}

const mostRowsPerClass = 2500;
const notableAuc = 0.55;
const seriousAuc = 0.6;
const mostNamed = 6;
const longestWord = 40;

function describe({ word, holders }: TellTale, quoted = false): string {
  const shown = word.length > longestWord ? `${word.slice(0, longestWord)}…` : word;
  const counts = `${formatCount(holders[1])} vulnerable, ${formatCount(holders[0])} safe`;
  return `${quoted ? `“${shown}”` : shown} (${counts})`;
}

/** A finding if the aspect has tell-tales, or if a model of it alone does clearly better than chance. */
export function findShortcut({ corpus, folds }: Evidence, aspect: Aspect): Finding[] {
  const { words, documents } = aspect.terms;
  if (words.length === 0) return [];
  const rows = rowsToFit(folds, mostRowsPerClass);
  const fitted = rows.map((row) => documents[row]);
  const features = tfIdf(countTerms(fitted, words.length));
  const scores = fitFolds(folds, features, rows)(features, rows);
  const { auc, significant } = skillOf(folds, rows, scores);
  const skill = significant && auc !== null && auc >= notableAuc ? auc : 0;
  const tellTales = findTellTales(aspect.terms, folds);
  if (!skill && tellTales.length === 0) return [];

  const named = tellTales.slice(0, mostNamed);
  const marked = named.length > 0 ? markedRows(aspect, named, folds.labels) : [];
  const surest = range(rows.length)
    .map((i) => ({ row: rows[i], own: folds.labels[rows[i]] ? scores[i] : 1 - scores[i] }))
    .sort((a, b) => b.own - a.own)
    .map(({ row }) => ({ row, note: `${aspect.subject} alone would give it its label.` }));
  const clauses = [
    skill ? `out-of-fold AUC ${formatFixed(skill, 2)}` : "",
    named.length > 0 ? `tell-tale: ${named.map((tellTale) => describe(tellTale, aspect.quoted)).join(", ")}` : "",
    aspect.detail,
  ];
  return [
    {
      check: aspect.check,
      severity: named.length > 0 || skill >= seriousAuc ? "warning" : "note",
      summary: `${aspect.subject} can predict the label: ${clauses.filter(Boolean).join("; ")}.`,
      explanation: `A detector can score well by this shortcut without learning what a flaw is. ${aspect.advice}`,
      count: named.length > 0 ? marked.length : documents.length,
      measures: { auc, rowsFitted: rows.length, tellTales: tellTales.length },
      examples: examplesOf(named.length > 0 ? marked : surest, ({ row, note }) =>
        exampleOf(corpus.entries[row].sample, note),
      ),
    },
  ];
}

/** The rows that hold a tell-tale of their own label, starting with one for each tell-tale. */
function markedRows(aspect: Aspect, tellTales: TellTale[], labels: Uint8Array): { row: number; note: string }[] {
  const notes = tellTales.map((tellTale) => `Tell-tale: ${describe(tellTale, aspect.quoted)}.`);
  const seen = tellTales.map(() => 0);
  const marked = aspect.terms.documents.flatMap((document, row) => {
    const i = tellTales.findIndex(({ term, label }) => label === labels[row] && document.includes(term));
    return i < 0 ? [] : [{ row, note: notes[i], turn: seen[i]++ }];
  });
  return marked.sort((a, b) => a.turn - b.turn);
}
