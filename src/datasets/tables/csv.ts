/** CSV and TSV as people save them: any usual delimiter, a title above the header, empty rows, broken quotes. */

import Papa from "papaparse";
import { InputError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { countLines, type DatasetFile, detached, textChunks } from "../files/file.ts";
import { formatMiB, limits } from "../files/limits.ts";
import { nameTest } from "./names.ts";
import { cellsOf, type Row, type RowOptions } from "./row.ts";

interface CsvRecord {
  fields: string[];
  /** Offsets in the text that was parsed. */
  start: number;
  end: number;
  badQuotes: boolean;
}

interface Header {
  delimiter: string;
  columns: string[];
  /** Offset of the first row of data. */
  end: number;
}

const delimiters = [",", "\t", ";", "|"];
/** The header is sought among this many records and characters. */
const searchRecords = 30;
const searchLength = 2 ** 16;
/** After broken quotes, a record must end within this many characters to be recognised. */
const recoveryLength = 2 ** 20;

function isBlank({ fields }: CsvRecord): boolean {
  return fields.every((field) => !/\S/.test(field));
}

/** Records from the start of `text`, up to `most` of them or the first with bad quotes. */
function parse(text: string, delimiter: string, most = Number.POSITIVE_INFINITY): CsvRecord[] {
  const records: CsvRecord[] = [];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    fastMode: false,
    step({ data, errors, meta }, parser) {
      records.push({ fields: data, start: records.at(-1)?.end ?? 0, end: meta.cursor, badQuotes: errors.length > 0 });
      if (errors.length > 0 || records.length >= most) parser.abort();
    },
  });
  return records;
}

/** A repeated name gets a number, so that no column hides another. */
function distinctNames(fields: string[]): string[] {
  const names = fields.map((field) => detached(field.trim()));
  return names.map((name, i) => (names.indexOf(name) === i ? name : `${name} (${i + 1})`));
}

/** The header is the early record with the most known column names, or else the first of the widest. */
function findHeader(text: string, { expected = [], headerless = [] }: RowOptions): Header | undefined {
  const isKnown = nameTest([...expected, ...headerless]);
  const candidates = delimiters.flatMap((delimiter) =>
    parse(text.slice(0, searchLength), delimiter, searchRecords)
      .filter((record) => !record.badQuotes && !isBlank(record))
      .map((record) => ({ ...record, delimiter, known: record.fields.filter(isKnown).length })),
  );
  const isWide = ({ fields }: CsvRecord): number => Number(fields.filter((field) => field !== "").length > 1);
  candidates.sort(
    (a, b) => b.known - a.known || isWide(b) - isWide(a) || a.start - b.start || b.fields.length - a.fields.length,
  );
  if (candidates.length === 0) return undefined;
  const { delimiter, fields, start, end, known } = candidates[0];
  if (headerless.length > 0 && known === 0 && fields.some((field) => /^\s*([-+.\d]+|true|false)\s*$/i.test(field))) {
    return { delimiter, columns: distinctNames(fields.map((_, i) => headerless[i] ?? "")), end: start };
  }
  return { delimiter, columns: distinctNames(fields), end };
}

/** Spreadsheets add and drop empty cells at the end of a row. */
function fits({ fields }: CsvRecord, { columns }: Header): boolean {
  if (fields.length === columns.length) return true;
  const named = columns.findLastIndex((column) => !/^( \(\d+\))?$/.test(column)) + 1;
  return fields.length >= named && fields.slice(columns.length).every((field) => field.trim() === "");
}

function hasOddQuotes(text: string): boolean {
  return text.split('"').length % 2 === 0;
}

/** A line of code from a broken field can have the right number of commas, but seldom a bare label or a quote first. */
function startsRecord(text: string, header: Header): boolean {
  const line = text.split("\n", 1)[0];
  const [record] = parse(line.includes('"') ? text : line, header.delimiter, 1);
  if (!record || record.badQuotes || record.fields.length !== header.columns.length) return false;
  if (hasOddQuotes(text.slice(0, record.end))) return false;
  return line.startsWith('"') || record.fields.some((field) => /^[\w.-]+$/.test(field));
}

/** After broken quotes: the offset of the next line that starts a record, or −1. */
function nextRecord(text: string, header: Header): number {
  for (let at = text.indexOf("\n") + 1; at > 0 && at < text.length; at = text.indexOf("\n", at) + 1) {
    if (startsRecord(text.slice(at, at + recoveryLength), header)) return at;
  }
  return -1;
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
        const next = nextRecord(pending.text, header);
        if (next < 0 && !isLast) return;
        advance(pending, next < 0 ? length : next);
        const resumed = next < 0 ? "no row follows" : `reading resumes at line ${pending.line}`;
        yield { where, problem: `a quote is not closed or not doubled; ${resumed}` };
        break;
      }
      const repeatsHeader = record.fields.every((field, i) => field === header.columns[i]);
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
