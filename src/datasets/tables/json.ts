/** JSON Lines, JSON arrays, and the layouts of pandas' `to_json`. */

import { InputError, messageOf } from "../../base/errors.ts";
import { type DatasetFile, decode } from "../files/file.ts";
import { formatMiB, limits } from "../files/limits.ts";
import { type Frame, lineFrames, valueFrames } from "./json-frames.ts";
import { columnNames, keyOf, usualNames } from "./names.ts";
import { type BadRow, type Cells, cellsOf, isCells, type Row } from "./row.ts";

const codeKeys = new Set([...columnNames.code, ...columnNames.vagueCode, ...columnNames.before]);
const stringOrLongInteger = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

/** Whether parsing rounded an integer. Throws past the nesting limit. */
function hasRounded(value: unknown, depth = 0): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== "object" || value === null) return false;
  if (depth >= limits.nesting) throw new Error(`nested over the limit of ${limits.nesting} levels`);
  let rounded = false;
  for (const inner of Object.values(value)) rounded = hasRounded(inner, depth + 1) || rounded;
  return rounded;
}

function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Python writes a missing value as a bare NaN, and rows cut from an array keep their comma.
    const mended = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN|,\s*$/g, (token) =>
      token[0] === '"' ? token : token === "NaN" ? "null" : "",
    );
    return JSON.parse(mended);
  }
}

/** `JSON.parse`, except that an integer too large for a number becomes a string of its digits. */
function parseExactly(text: string): unknown {
  const value = parseLeniently(text);
  if (!hasRounded(value)) return value;
  return parseLeniently(text.replace(stringOrLongInteger, (token) => (token[0] === '"' ? token : `"${token}"`)));
}

type Parsed = { where: string; value: unknown } | BadRow;

function parseFrame({ bytes }: Frame, where: string): Parsed | undefined {
  if (!bytes) return { where, problem: `over the limit of ${formatMiB(limits.rowBytes)}`, tooLarge: true };
  const text = decode(bytes);
  if (!/\S/.test(text)) return undefined;
  try {
    return { where, value: parseExactly(text) };
  } catch (error) {
    return { where, problem: `not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}` };
  }
}

function rowOf(parsed: Parsed): Row {
  if ("problem" in parsed) return parsed;
  const { where, value } = parsed;
  return isCells(value) ? { where, cells: value } : { where, problem: "not a JSON object with named fields" };
}

function isCollection(value: unknown): value is Cells {
  return typeof value === "object" && value !== null;
}

/** The records of a file that is one object: a wrapper round an array, or pandas' split, table, index or columns. */
function recordsIn(document: Cells): unknown[] {
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data)) {
    return data.map((values) => (Array.isArray(values) ? cellsOf(columns.map(String), values) : values));
  }
  const members = Object.values(document);
  const isRecord = Object.keys(document).some((key) => codeKeys.has(keyOf(key)) && typeof document[key] === "string");
  if (isRecord || members.length === 0) return [document];
  const tables = Object.entries(document).filter(([, value]) => Array.isArray(value) && isCells(value[0]));
  const isColumnar = Object.keys(document).some(
    (key) => codeKeys.has(keyOf(key)) || columnNames.id.includes(keyOf(key)),
  );
  if (tables.length > 0 && !(isColumnar && members.every(isCollection))) {
    return tables.flatMap(([split, records]) =>
      (records as unknown[]).map((record) => (tables.length > 1 && isCells(record) ? { split, ...record } : record)),
    );
  }
  if (!members.every(isCollection)) return [document];
  const isMixed = (member: Cells): boolean => Object.keys(member).some((key) => usualNames.has(keyOf(key)));
  if (!isColumnar && (isMixed(members[0]) || Object.keys(document).every((key) => /^\d+$/.test(key)))) {
    return Object.entries(document).map(([index, record]) =>
      /^\d+$/.test(index) ? record : { index, ...(record as Cells) },
    );
  }
  const names = Object.keys(document);
  return Object.keys(members[0]).map((index) =>
    cellsOf(
      names,
      members.map((column) => column[index]),
    ),
  );
}

export async function* jsonRows(file: DatasetFile): AsyncGenerator<Row> {
  const inArray = /^\s*\[/.test(file.head);
  const isLines =
    !inArray && !/^\s*\{([^\n]*[^\s}])?\s*\n\s*["}]/.test(file.head) && !/^\s*\{[^\n]*[[{]\s*\n/.test(file.head);
  // The first value is held back, since a file with no other may be a whole table in one object.
  let first: Parsed | undefined;
  let count = 0;
  for await (const frames of isLines ? lineFrames(file) : valueFrames(file, inArray)) {
    for (const frame of frames) {
      const parsed = parseFrame(frame, `${file.name}, ${isLines ? "line" : "row"} ${frame.position}`);
      if (!parsed) continue;
      if (count === 0 && !inArray && !frame.bytes) {
        throw new InputError(
          `${file.path} is one JSON object of over ${formatMiB(limits.documentBytes)}, which is the limit. Save it as JSON Lines.`,
        );
      }
      if (count++ === 0 && !inArray) {
        first = parsed;
        continue;
      }
      if (first) yield rowOf(first);
      first = undefined;
      yield rowOf(parsed);
    }
  }
  if (!first) return;
  const row = rowOf(first);
  if (!row.cells) yield row;
  else
    for (const [i, value] of recordsIn(row.cells).entries())
      yield rowOf({ where: `${file.name}, row ${i + 1}`, value });
}
