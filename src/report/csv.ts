/** A table as CSV: one value to a cell, with intervals and flags in columns of their own. */

import Papa from "papaparse";
import type { Quantity, Table } from "./table.ts";

type Field = [suffix: string, read: (quantity: Quantity) => string | number | null | undefined];

const fields: Field[] = [
  ["", ({ value }) => value],
  [" low", ({ interval }) => interval?.[0]],
  [" high", ({ interval }) => interval?.[1]],
  [" flag", ({ flag }) => flag],
];

/** What a spreadsheet would run as a formula gets an apostrophe. Only text is tested, so −0.5 stays a number. */
const formula = /^(\s*[=+\-@]|[\t\r])/;

function tidy(value: string | number | null | undefined): string | number {
  if (typeof value !== "number") return value ?? "";
  return Number.isFinite(value) ? Number(value.toFixed(6)) : "";
}

export function csvOf({ columns, rows }: Table): string {
  const written = columns.flatMap((column, c) =>
    fields.flatMap(([suffix, read]) => {
      const values = rows.map(({ cells }) => {
        const cell = cells[c];
        return typeof cell === "string" ? (suffix ? "" : cell) : tidy(read(cell));
      });
      return suffix && values.every((value) => value === "")
        ? []
        : { name: [column].flat().join(": ") + suffix, values };
    }),
  );
  const lines = [written.map(({ name }) => name), ...rows.map((_, r) => written.map(({ values }) => values[r]))];
  return `${Papa.unparse(lines, { escapeFormulae: formula })}\r\n`;
}
