/** JSON Lines, JSON arrays, and files that are one object. */

import { InputError, messageOf } from "../../base/errors.ts";
import { type DatasetFile, decode } from "../files/file.ts";
import { formatMiB, limits } from "../files/limits.ts";
import { type Frame, isTooDeep, lineFrames, valueFrames } from "./json-frames.ts";
import { recordsIn } from "./json-layouts.ts";
import { isCells, type Row } from "./row.ts";

const jsonString = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const stringOrLongInteger = new RegExp(`${jsonString}|(?<![\\d.eE+-])(-?\\d{16,})(?:\\.0+)?(?![\\d.eE])`, "g");
const stringOrLapse = new RegExp(`${jsonString}|(NaN|-?Infinity)|,(?=\\s*(?:[}\\]]|$))`, "g");

function hasRounded(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(hasRounded);
}

/** Allows trailing commas, and the bare NaN that Python writes for a missing value. */
function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(text.replace(stringOrLapse, (token, number) => (number ? "null" : token === "," ? "" : token)));
  }
}

/** An integer too large for a number becomes a string of its digits. */
function parseExactly(text: string): unknown {
  const value = parseLeniently(text);
  if (!hasRounded(value)) return value;
  return parseLeniently(text.replace(stringOrLongInteger, (token, digits) => (digits ? `"${digits}"` : token)));
}

function rowOf(value: unknown, where: string): Row {
  return isCells(value) ? { where, cells: value } : { where, problem: "not a JSON object with named fields" };
}

function parseRow(text: string, where: string): Row {
  try {
    return rowOf(parseExactly(text), where);
  } catch (error) {
    return { where, problem: `unreadable JSON: ${messageOf(error).replace(/\s+/g, " ")}` };
  }
}

/** A broken element of an array may have swallowed its neighbours, which start with the same key. */
function elementsIn(text: string): string[] {
  const key = /^\{\s*"([\w ]+)"/.exec(text)?.[1];
  const elements = key === undefined ? [text] : text.split(new RegExp(`,\\s*(?=\\{\\s*"${key}"\\s*:)`));
  return elements.map((element) => element.replace(/(?<=\})\s*\]\s*$/, ""));
}

async function* framedRows(file: DatasetFile, shape: "lines" | "array" | "objects"): AsyncGenerator<Row[]> {
  let count = 0;
  const whereOf = (line?: number): string => `${file.name}, ${line ? `line ${line}` : `row ${count + 1}`}`;
  function* rowsIn({ bytes, line }: Frame): Generator<Row> {
    if (!bytes && count === 0 && shape !== "array") {
      const limit = formatMiB(limits.documentBytes);
      throw new InputError(`${file.path} is one JSON object over the limit of ${limit}. Save it as JSON Lines.`);
    }
    if (!bytes || isTooDeep(bytes)) {
      const limit = bytes ? `${limits.nesting} levels of nesting` : formatMiB(limits.rowBytes);
      yield { where: whereOf(line), problem: `over the limit of ${limit}`, tooLarge: true };
      return;
    }
    const text = decode(bytes);
    if (!/\S/.test(text)) return;
    const row = parseRow(text, whereOf(line));
    if (row.cells || shape !== "array") yield row;
    else for (const element of elementsIn(text)) yield parseRow(element, whereOf());
  }
  for await (const frames of shape === "lines" ? lineFrames(file) : valueFrames(file, shape === "array")) {
    const rows: Row[] = [];
    for (const frame of frames) {
      for (const row of rowsIn(frame)) {
        rows.push(row);
        count++;
      }
    }
    yield rows;
  }
}

export async function* jsonRows(file: DatasetFile): AsyncGenerator<Row> {
  const isIndented = /^\s*\{[^\n]*(\n\s*["}]|\[\s*\n)/.test(file.head);
  const shape = /^\s*\[/.test(file.head) ? "array" : isIndented ? "objects" : "lines";
  // The first row is held back, since a file with no other may be a whole table in one object.
  let first: Row | undefined;
  let count = 0;
  for await (const rows of framedRows(file, shape)) {
    for (const row of rows) {
      if (first) yield first;
      first = count++ === 0 && shape !== "array" ? row : undefined;
      if (!first) yield row;
    }
  }
  const records = first?.cells && recordsIn(first.cells);
  if (records) yield* records.map((record, i) => rowOf(record, `${file.name}, row ${i + 1}`));
  else if (first) yield first;
}
