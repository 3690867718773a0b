/** Predictions as files: someone else's model read in, and our own written out in a form that reads back. */

import { InputError } from "../base/errors.ts";
import type { Corpus, Entry } from "../datasets/corpus.ts";
import { isMissing, textOf } from "../datasets/readers/cells.ts";
import { labelOf } from "../datasets/readers/conventions.ts";
import { columnNames, keyOf } from "../datasets/tables/names.ts";
import type { Cells } from "../datasets/tables/row.ts";
import { readRows } from "../datasets/tables/rows.ts";
import type { Predictions } from "./evaluation.ts";

const ownNames = ["prediction", "pred", "predicted", "predicted_label", "pred_label", "y_pred", "preds", "predictions"];
const scoreNames = ["probability", "prob", "proba", "score", "y_score", "y_prob", "probs", "p_vulnerable"];

/** The earlier name wins: beside a prediction, a `label` column holds the truth. */
const names = {
  id: columnNames.id,
  call: [...ownNames.map(keyOf), ...columnNames.label],
  score: scoreNames.map(keyOf),
};

function cellFor(role: keyof typeof names, cells: Cells): unknown {
  const byKey = new Map(Object.entries(cells).map(([column, value]) => [keyOf(column), value]));
  return names[role].map((name) => byKey.get(name)).find((value) => !isMissing(value));
}

/** The predictions of a file, and the rows of the corpus that they are for, ascending. Any doubtful row is an error. */
export async function readPredictions(
  path: string,
  corpus: Corpus,
): Promise<{ rows: number[]; predictions: Predictions }> {
  const rowsById = new Map(corpus.entries.map(({ sample }, row) => [sample.id, row]));
  const found = new Map<number, { call: number; score?: number }>();
  const options = { expected: [...ownNames, ...scoreNames], headerless: ["id", "prediction", "probability"] };
  for await (const record of readRows(path, options)) {
    const refuse = (problem: string): never => {
      throw new InputError(`${record.where}: ${problem}.`);
    };
    const cells = record.cells ?? refuse(`${record.problem}. Mend the row`);
    const id = textOf(cellFor("id", cells)) ?? refuse("there is no id. Write id, label and, if known, probability");
    const row = rowsById.get(id) ?? refuse(`${corpus.name} has no sample "${id}". Use the ids that convert writes`);
    const prediction = predictionIn(cells, refuse);
    const earlier = found.get(row) ?? prediction;
    if (earlier.call !== prediction.call || earlier.score !== prediction.score) {
      refuse(`"${id}" has two different predictions. Keep one`);
    }
    found.set(row, prediction);
  }
  if (found.size === 0) throw new InputError(`${path} holds no predictions. Write one row for each sample.`);
  const sorted = [...found].sort(([a], [b]) => a - b);
  const scores = sorted.flatMap(([, { score }]) => score ?? []);
  if (scores.length > 0 && scores.length < found.size) {
    throw new InputError(`${path} gives a probability for some rows only. Give one for every row, or for none.`);
  }
  const calls = sorted.map(([, { call }]) => call);
  return { rows: sorted.map(([row]) => row), predictions: { calls, scores: scores.length > 0 ? scores : null } };
}

function predictionIn(cells: Cells, refuse: (problem: string) => never): { call: number; score?: number } {
  const [call, text] = [cellFor("call", cells), cellFor("score", cells)];
  // A probability has no thousands, so a comma can only be its decimal mark.
  const score = text === undefined ? undefined : Number(String(text).replace(",", "."));
  if (score !== undefined && !(score >= 0 && score <= 1))
    refuse(`"${text}" is no probability. Give a number from 0 to 1`);
  if (call === undefined && score !== undefined) return { call: Number(score >= 0.5), score };
  return { call: labelOf(call) ?? refuse(`"${call ?? ""}" is no predicted label. Write 1 or 0`), score };
}

export function predictionLines(entries: readonly Entry[], { calls, scores }: Predictions): string {
  const line = ({ sample }: Entry, i: number): string =>
    JSON.stringify({ id: sample.id, label: sample.label, prediction: calls[i], probability: scores?.[i] });
  return entries.map((entry, i) => `${line(entry, i)}\n`).join("");
}
