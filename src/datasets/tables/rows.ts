/** The rows of any table, streamed. The format follows from the content, and its library loads on first use. */

import { InputError } from "../../base/errors.ts";
import type { DatasetFile } from "../files/file.ts";
import { listFiles } from "../files/list.ts";
import { nameTest } from "./names.ts";
import type { Row, RowOptions } from "./row.ts";

type TableFormat = "parquet" | "json" | "csv";

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are the signatures of binary formats
const foreignFormats: [RegExp, string][] = [
  [/^\s*$/, "is empty. Check that it was saved or downloaded in full"],
  [/^(\xff\xfe|\xfe\xff|([^\0]\0){4}|(\0[^\0]){4})/, "is UTF-16 text. Save it as UTF-8"],
  [/^(PK.*(\[Content_Types|xl\/|mimetype)|\xd0\xcf\x11\xe0)/s, "is a spreadsheet or office file. Save it as CSV"],
  [
    /^(.{257}ustar|\xfd7zXZ|BZh\d1AY|7z\xbc\xaf|\x28\xb5\x2f\xfd|Rar!|PK\x03\x04|\x1f\x8b)/s,
    "is an archive that cannot be read in place. Unpack it first",
  ],
  [/^\x80[^\0 -\xff]/, "is a Python pickle. Save it with to_parquet or to_json"],
  [/^version https:\/\/git-lfs/, "is a Git LFS pointer, not the data. Run git lfs pull"],
  [/^\s*<(!doctype html|html)/i, "is a web page, not the data. Download the raw file"],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: end of the signatures

/** Why a file cannot be read, as a sentence that names the remedy, if its first bytes tell. */
export function foreignFormatOf(file: DatasetFile): string | undefined {
  const found = foreignFormats.find(([pattern]) => pattern.test(file.head));
  return found && `${file.path} ${found[1]}.`;
}

function hasHeader(head: string, expected: string[]): boolean {
  const isKnown = nameTest(expected);
  return head.split(/[\r\n]+/, 20).some((line) => {
    const fields = line.split(/[,;\t|]/);
    return fields.filter(isKnown).length >= Math.max(2, fields.length / 10);
  });
}

export function tableFormatOf(file: DatasetFile, { expected = [], headerless }: RowOptions): TableFormat | undefined {
  const { head, name } = file;
  if (head.startsWith("PAR1")) return "parquet";
  if (foreignFormatOf(file)) return undefined;
  if (/^\s*(\{\s*["}]|\[\s*[[{\]])/.test(head)) return "json";
  // The extension speaks only for a file whose first row is broken, or whose columns have no usual names.
  if (/\.(jsonl?|ndjson)$/i.test(name) && /^\s*[[{]|\n\{"/.test(head)) return "json";
  if (/\.[ct]sv$/i.test(name)) return "csv";
  return !head.includes("\0") && (headerless || hasHeader(head, expected)) ? "csv" : undefined;
}

export async function* rowsOf(file: DatasetFile, options: RowOptions = {}): AsyncGenerator<Row> {
  const format = tableFormatOf(file, options);
  if (format === "parquet") yield* (await import("./parquet.ts")).parquetRows(file);
  else if (format === "json") yield* (await import("./json.ts")).jsonRows(file);
  else if (format === "csv") yield* (await import("./csv.ts")).csvRows(file, options);
  else {
    throw new InputError(
      foreignFormatOf(file) ?? `${file.path} is not a table. Give CSV, TSV, JSON, JSON Lines or Parquet.`,
    );
  }
}

/** The rows of the table at `path`, which may be gzipped or zipped. */
export async function* readRows(path: string, options: RowOptions = {}): AsyncGenerator<Row> {
  const listing = await listFiles([path]);
  try {
    for (const file of listing.files) yield* rowsOf(file, options);
  } finally {
    listing.close();
  }
}
