/** CSV and TSV as people save them: any usual delimiter, a title above the header, empty rows, broken quotes. */

import { InputError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { countLines, type DatasetFile, detached, textChunks } from "../files/file.ts";
import { formatMiB, limits } from "../files/limits.ts";
import { findHeader, type Header, searchLength } from "./csv-header.ts";
import { type CsvRecord, hasOddQuotes, isBlank, nextRecord, parse } from "./csv-records.ts";
import { cellsOf, type Row, type RowOptions } from "./row.ts";

/** Spreadsheets add and drop empty cells at the end of a row. */
function fits({ fields }: CsvRecord, { columns }: Header): boolean {
  if (fields.length === columns.length) return true;
  const named = columns.findLastIndex((column) => !/^( \(\d+\))?$/.test(column)) + 1;
  return fields.length >= named && fields.slice(columns.length).every((field) => field.trim() === "");
}

function rowOf(record: CsvRecord, header: Header, where: string): Row {
  if (fits(record, header)) return { where, cells: cellsOf(header.columns, record.fields.map(detached)) };
  return { where, problem: `${counted(record.fields.length, "field")} where the header has ${header.columns.length}` };
}

/** Text that has been read but not yet turned into rows, and the line on which it starts. */
interface Pending {
  text: string;
  line: number;
}

function advance(pending: Pending, length: number): void {
  pending.line += countLines(pending.text, 0, length);
  pending.text = pending.text.slice(length);
}

/** Takes the complete rows off `pending`. Until `isLast`, the final record may go on in the next chunk. */
function* takeRows(name: string, pending: Pending, header: Header, isLast: boolean): Generator<Row> {
  while (pending.text !== "") {
    const { length } = pending.text;
    for (const record of parse(pending.text, header.delimiter)) {
      if (record.end >= length && !isLast) return;
      const where = `${name}, line ${pending.line}`;
      const size = record.end - record.start;
      if (record.badQuotes || (!fits(record, header) && hasOddQuotes(pending.text.slice(0, size)))) {
        const next = nextRecord(pending.text, header.delimiter, header.columns.length);
        if (next < 0 && !isLast) return;
        advance(pending, next < 0 ? length : next);
        const resumed = next < 0 ? "no row follows" : `reading resumes at line ${pending.line}`;
        yield { where, problem: `a quote is not closed or not doubled; ${resumed}` };
        break;
      }
      const repeatsHeader = record.fields.every((field, i) => field.trim() === header.columns[i]);
      if (!isBlank(record) && !repeatsHeader) yield rowOf(record, header, where);
      advance(pending, size);
    }
    if (pending.text.length === length) return;
  }
}

export async function* csvRows(file: DatasetFile, options: RowOptions): AsyncGenerator<Row> {
  const pending: Pending = { text: "", line: 1 };
  let header: Header | undefined;
  function* take(isLast: boolean): Generator<Row> {
    if (!header) {
      header = findHeader(pending.text, options);
      if (!header) return;
      advance(pending, header.end);
    }
    yield* takeRows(file.name, pending, header, isLast);
  }
  // Waiting for the text to double keeps a long row from being parsed again for every chunk.
  let awaited = searchLength;
  for await (const chunk of textChunks(file)) {
    pending.text += chunk;
    if (pending.text.length < awaited) continue;
    yield* take(false);
    awaited = Math.min(2 * pending.text.length, limits.rowBytes);
    if (pending.text.length > limits.rowBytes) {
      throw new InputError(
        `${file.path}, line ${pending.line}: the row is over the limit of ${formatMiB(limits.rowBytes)}. Remove it, or close its open quote.`,
      );
    }
  }
  yield* take(true);
}
