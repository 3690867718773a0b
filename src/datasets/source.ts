/** How a dataset is named on the command line and in study.yaml. */

import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { UsageError } from "../base/errors.ts";
import { stemOf } from "./files/file.ts";
import type { Columns, DatasetSource } from "./item.ts";

/** Parses `path` or `name=path[,path...]`. A path that exists is taken whole, even if it holds `=` or `,`. */
export function parseDataset(text: string, columns?: Columns): DatasetSource {
  const named = existsSync(text) ? null : /^([^=/\\]+)=(.*)$/s.exec(text);
  const list = named ? named[2] : text;
  const paths = named && !existsSync(list) ? list.split(",") : [list];
  if (paths.includes("")) throw new UsageError(`The dataset "${text}" lacks a path. Write PATH or NAME=PATH,PATH.`);
  const source = { name: named ? named[1] : stemOf(basename(resolve(text))), paths };
  return columns && Object.values(columns).some((name) => name !== undefined) ? { ...source, columns } : source;
}
