/** A table as data, from which its HTML, CSV and LaTeX are all written. */

import { formatCount, formatFixed, formatSigned } from "../base/format.ts";
import type { Interval } from "../stats/intervals.ts";

export type Format = (value: number) => string;

export interface Quantity {
  value: number | null | undefined;
  format: Format;
  interval?: Interval | null;
  /** Why the score is not to be trusted. It is shown as a dagger. */
  flag?: string;
  strong?: boolean;
}

export type Cell = string | Quantity;

export interface Row {
  cells: Cell[];
  /** A baseline, or a part of the row above. */
  minor?: boolean;
}

/** A label, or a heading that neighbouring columns share and a label under it. */
export type Column = string | [group: string, label: string];

/** What tables and figures have in common. */
export interface Exhibit {
  /** Names the anchor and the saved files. */
  id: string;
  /** Its name in the paper, such as "Table 5". */
  name?: string;
  title: string;
  caption: string;
}

export interface Table extends Exhibit {
  columns: Column[];
  /** How many leading columns group the rows. A value repeated in them is printed once. */
  keys?: number;
  rows: Row[];
}

export function count(value: number | null | undefined): Quantity {
  return { value, format: (shown) => formatCount(Math.round(shown)) };
}

export function fixed(value: number | null | undefined, digits = 3, interval?: Interval | null): Quantity {
  return { value, interval, format: (shown) => formatFixed(shown, digits).replace("-", "−") };
}

export function percent(share: number | null | undefined, interval?: Interval | null): Quantity {
  return fixed(share == null ? null : 100 * share, 1, interval && [100 * interval[0], 100 * interval[1]]);
}

export function signed(value: number | null | undefined, digits = 3, interval?: Interval | null): Quantity {
  return { value, interval, format: (shown) => formatSigned(shown, digits) };
}

export function valueText({ value, format }: Quantity): string {
  return value == null || Number.isNaN(value) ? "–" : format(value);
}

export function intervalText({ interval, format }: Quantity): string {
  return interval ? `[${interval.map(format).join(", ")}]` : "";
}

export function labelOf(column: Column): string {
  return typeof column === "string" ? column : column[1];
}

export function isNumeric({ rows }: Table, column: number): boolean {
  return rows.some(({ cells }) => typeof cells[column] !== "string");
}

/** The upper line of the head, or nothing if no column has a group. */
export function groupsOf({ columns }: Table): { label: string; start: number; span: number }[] {
  const labels = columns.map((column) => (typeof column === "string" ? "" : column[0]));
  const starts = labels.flatMap((label, i) => (label === labels[i - 1] ? [] : i));
  if (!labels.some(Boolean)) return [];
  return starts.map((start, i) => ({ label: labels[start], start, span: (starts[i + 1] ?? labels.length) - start }));
}

/** The rows as printed: repeated keys are blank, and `opens` marks where a rule parts two groups. */
export function printedRows({ rows, keys = 0 }: Table): (Row & { opens: boolean })[] {
  return rows.map((row, r) => {
    const repeats = row.cells.findIndex((cell, c) => c === keys || cell !== rows[r - 1]?.cells[c]);
    return { ...row, cells: row.cells.map((cell, c) => (c < repeats ? "" : cell)), opens: r > 0 && repeats < keys };
  });
}
