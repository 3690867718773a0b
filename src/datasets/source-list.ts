/** The datasets of one command. */

import { resolve, sep } from "node:path";
import { tally } from "../base/collections.ts";
import { InputError, UsageError } from "../base/errors.ts";
import { holds } from "../base/paths.ts";
import type { Columns, DatasetSource } from "./item.ts";
import { readItems } from "./read.ts";
import { parseDataset } from "./source.ts";

/** `path`, `name=path,path`, or the same spelt out. */
export type DatasetSpec = string | DatasetSource;

/**
 * Gives each dataset a name of its own, and refuses an output inside a dataset, which the next run would read as data.
 * `columns` apply to the datasets that have none of their own.
 */
export async function sourcesOf(
  datasets: readonly DatasetSpec[],
  { columns, outputs = [] }: { columns?: Columns; outputs?: (string | undefined)[] },
): Promise<DatasetSource[]> {
  if (datasets.length === 0) throw new UsageError("No dataset was given. Name a file or a folder.");
  const parsed = datasets.map((dataset) => (typeof dataset === "string" ? parseDataset(dataset) : dataset));
  const uses = tally(parsed.map(({ name }) => name));
  const sources = parsed.map((source, i) =>
    uses.get(source.name) !== 1 && datasets[i] === source.paths[0]
      ? { ...source, name: resolve(source.paths[0]).split(sep).slice(-2).join("/") }
      : source,
  );
  for (const [name, count] of tally(sources.map((source) => source.name))) {
    if (count > 1) throw new UsageError(`Two datasets are named "${name}". Name them apart, as NAME=PATH.`);
  }
  for (const path of sources.flatMap(({ paths }) => paths)) {
    const inside = outputs.find((output) => output && holds(path, output));
    if (inside) throw new UsageError(`${inside} lies within the dataset ${path}. Write to another folder.`);
  }
  return columns && Object.values(columns).some(Boolean) ? shareColumns(sources, columns) : sources;
}

/** A new table is often profiled beside a published dataset: the names go to those that can be read with them. */
async function shareColumns(sources: DatasetSource[], columns: Columns): Promise<DatasetSource[]> {
  const named = sources.map((source) => ({ ...source, columns: source.columns ?? columns }));
  if (sources.length === 1) return named;
  const fits = await Promise.all(named.map(givesSamples));
  // Names that fit nowhere are a mistake, which reading will report.
  return fits.includes(true) ? named.map((source, i) => (fits[i] ? source : sources[i])) : named;
}

async function givesSamples(source: DatasetSource): Promise<boolean> {
  try {
    for await (const { kind } of readItems(source)) if (kind !== "note" && kind !== "drop") return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return false;
}
