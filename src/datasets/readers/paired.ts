/** PrimeVul's paired files, in which each vulnerable row is followed by its fix. */

import { baseOf } from "../files/file.ts";
import type { Columns, Item, PairItem } from "../item.ts";
import type { Sample } from "../sample.ts";
import { labelOf } from "./conventions.ts";
import type { OpenTable } from "./open-table.ts";

export function isPairedByOrder({ file, preview: { columns, rows } }: OpenTable, { code, label }: Columns): boolean {
  if (code === undefined || label === undefined || columns.includes("pair")) return false;
  if (/(?<![a-z])paired/i.test(baseOf(file.name))) return true;
  const alternates = rows.length > 1 && rows.every((row, i) => labelOf(row[label]) === 1 - (i % 2));
  return alternates && columns.includes("func_hash") && rows[0].commit_id === rows[1].commit_id;
}

function isFixOf(flawed: Sample, next: Sample): boolean {
  return next.label === 0 && (next.commit === flawed.commit || next.project === flawed.project);
}

function pairOf({ id, code, label: _, ...provenance }: Sample, fix: Sample): PairItem {
  return { kind: "pair", id, ids: { before: id, after: fix.id }, before: code, after: fix.code, provenance };
}

/** A row whose partner is missing stays a single sample. */
export async function* pairedByOrder(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let waiting: Sample | undefined;
  for await (const item of items) {
    const sample = item.kind === "sample" ? item.sample : undefined;
    if (waiting && sample && isFixOf(waiting, sample)) yield pairOf(waiting, sample);
    else {
      if (waiting) yield { kind: "sample", sample: waiting };
      if (sample?.label !== 1) yield item;
    }
    waiting = sample?.label === 1 ? sample : undefined;
  }
  if (waiting) yield { kind: "sample", sample: waiting };
}
