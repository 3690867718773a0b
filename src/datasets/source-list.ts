/** The datasets of one command. */

import { resolve, sep } from "node:path";
import { tally } from "../base/collections.ts";
import { UsageError } from "../base/errors.ts";
import { holds } from "../base/paths.ts";
import type { Columns, DatasetSource } from "./item.ts";
import { parseDataset } from "./source.ts";

/** `path`, `name=path,path`, or the same spelt out. */
export type DatasetSpec = string | DatasetSource;

/**
 * Gives each dataset a name of its own, and refuses an output inside a dataset, which the next run would read as data.
 * `columns` apply to the datasets that are given as text.
 */
export function sourcesOf(
  datasets: readonly DatasetSpec[],
  { columns, outputs = [] }: { columns?: Columns; outputs?: (string | undefined)[] },
): DatasetSource[] {
  if (datasets.length === 0) throw new UsageError("No dataset was given. Name a file or a folder.");
  const parsed = datasets.map((dataset) => (typeof dataset === "string" ? parseDataset(dataset, columns) : dataset));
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
  return sources;
}
