/** Finds the delimiter and the header of a CSV file, below any title. */

import { detached } from "../files/file.ts";
import { type CsvRecord, isBlank, parse } from "./csv-records.ts";
import { nameTest } from "./names.ts";
import type { RowOptions } from "./row.ts";

export interface Header {
  delimiter: string;
  columns: string[];
  /** Offset of the first row of data. */
  end: number;
}

const delimiters = [",", "\t", ";", "|"];
/** The header is sought among this many records and characters. */
const searchRecords = 30;
export const searchLength = 2 ** 16;

/** A repeated name gets a number, so that no column hides another. */
function distinctNames(fields: string[]): string[] {
  const names = fields.map((field) => detached(field.trim()));
  return names.map((name, i) => (names.indexOf(name) === i ? name : `${name} (${i + 1})`));
}

/** A title is not CSV, so a first line with bad quotes is passed over. */
function earlyRecords(text: string, delimiter: string): CsvRecord[] {
  const [first] = parse(text, delimiter, 1);
  const skipped = first?.badQuotes ? text.indexOf("\n") + 1 : 0;
  return parse(text.slice(skipped), delimiter, searchRecords)
    .filter((record) => !record.badQuotes && !isBlank(record))
    .map((record) => ({ ...record, start: record.start + skipped, end: record.end + skipped }));
}

/** The header is the early record with the most known column names, or else the first that looks like a row. */
export function findHeader(text: string, { expected = [], headerless = [] }: RowOptions): Header | undefined {
  const isKnown = nameTest([...expected, ...headerless]);
  const candidates = delimiters.flatMap((delimiter) =>
    earlyRecords(text.slice(0, searchLength), delimiter).map((record, i, records) => {
      const { fields } = record;
      const known = fields.filter(isKnown).length;
      const isFollowed = known === 0 || (records[i + 1] ?? record).fields.length === fields.length;
      const isRow = fields.filter(Boolean).length > 1 && isFollowed;
      return { ...record, delimiter, known, rank: 2 * known + Number(isRow) };
    }),
  );
  candidates.sort((a, b) => b.rank - a.rank || a.start - b.start || b.fields.length - a.fields.length);
  if (candidates.length === 0) return undefined;
  const { delimiter, fields, start, end, known } = candidates[0];
  if (headerless.length > 0 && known === 0 && fields.some((field) => /^\s*([-+.\d]+|true|false)\s*$/i.test(field))) {
    return { delimiter, columns: distinctNames(fields.map((_, i) => headerless[i] ?? "")), end: start };
  }
  return { delimiter, columns: distinctNames(fields), end };
}
