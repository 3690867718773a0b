/** Records of CSV text: parsing them, and finding the next one after broken quotes. */

import Papa from "papaparse";

export interface CsvRecord {
  fields: string[];
  /** Offsets in the text that was parsed. */
  start: number;
  end: number;
  badQuotes: boolean;
}

/** After broken quotes, a record must end within this many characters to be recognised. */
const recoveryLength = 2 ** 20;

export function isBlank({ fields }: CsvRecord): boolean {
  return fields.every((field) => !/\S/.test(field));
}

/** Records from the start of `text`, up to `most` of them or the first with bad quotes. */
export function parse(text: string, delimiter: string, most = Number.POSITIVE_INFINITY): CsvRecord[] {
  const records: CsvRecord[] = [];
  // Joined files have byte-order marks inside, and Papa Parse counts from after one.
  const offset = Number(text.startsWith("\ufeff"));
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    fastMode: false,
    step({ data, errors, meta }, parser) {
      const start = records.at(-1)?.end ?? 0;
      records.push({ fields: data, start, end: meta.cursor + offset, badQuotes: errors.length > 0 });
      if (errors.length > 0 || records.length >= most) parser.abort();
    },
  });
  return records;
}

export function hasOddQuotes(text: string): boolean {
  return text.split('"').length % 2 === 0;
}

function firstLine(text: string): string {
  return text.split("\n", 1)[0];
}

/** A line of code from a broken field can have the right number of commas, but seldom a bare label or a quote first. */
function startsSoundRecord(text: string, delimiter: string, width: number): boolean {
  const line = firstLine(text);
  const [record] = parse(line.includes('"') ? text : line, delimiter, 1);
  if (!record || record.badQuotes || record.fields.length !== width) return false;
  if (hasOddQuotes(text.slice(0, record.end))) return false;
  return line.startsWith('"') || record.fields.some((field) => /^[\w.-]+$/.test(field));
}

/** How many plain fields stand before the first quoted one, if the text opens like a record. */
function fieldsBeforeQuote(text: string, delimiter: string): number | undefined {
  const opening = /^([^"(\n]*)"[^"]/.exec(text)?.[1].split(delimiter);
  return opening?.at(-1) === "" ? opening.length - 1 : undefined;
}

/** The offset of the next line that starts a record, sound or broken like the one at the start of `text`; or −1. */
export function nextRecord(text: string, delimiter: string, width: number): number {
  const opening = fieldsBeforeQuote(text, delimiter);
  for (let at = text.indexOf("\n") + 1; at > 0 && at < text.length; at = text.indexOf("\n", at) + 1) {
    const rest = text.slice(at, at + recoveryLength);
    if (opening !== undefined && fieldsBeforeQuote(rest, delimiter) === opening) return at;
    if (startsSoundRecord(rest, delimiter, width)) return at;
  }
  return -1;
}
