/** Decides which columns of a table hold the code, the label and the rest, from their names and first rows. */

import { distinct } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import type { Columns } from "../item.ts";
import { columnNames, keyOf, type Role } from "../tables/names.ts";
import type { Cells } from "../tables/row.ts";
import { labelOf } from "./conventions.ts";
import { defined, someOf } from "./reader.ts";

/** The first rows of a table. */
export interface Preview {
  path: string;
  columns: string[];
  rows: Cells[];
}

export function previewOf(path: string, rows: Cells[]): Preview {
  return { path, columns: distinct(rows.flatMap(Object.keys)), rows };
}

/** The columns that have a role's names, in the order of those names. */
export function columnsFor(role: Role, columns: readonly string[]): string[] {
  const keys = columns.map((column) => keyOf(column.replace(/ \(\d+\)$/, "")));
  return columnNames[role].flatMap((name) => columns.filter((_, i) => keys[i] === name));
}

export function listed(columns: readonly string[]): string {
  return someOf(
    columns.map((column) => JSON.stringify(column.slice(0, 40))),
    40,
  );
}

function isCode(value: unknown): boolean {
  return typeof value === "string" && /[({;]/.test(value);
}

function isLabel(value: unknown): boolean {
  return labelOf(value) !== undefined;
}

function holding(test: (value: unknown) => boolean, role: Role, { columns, rows }: Preview): string[] {
  return columnsFor(role, columns).filter((column) => rows.some((row) => test(row[column])));
}

/** The only column of the first list that has any. */
function only(role: keyof Columns, { path }: Preview, ...lists: string[][]): string | undefined {
  const candidates = lists.find((list) => list.length > 0) ?? [];
  if (candidates.length <= 1) return candidates[0];
  throw new InputError(
    `${path} has several possible ${role} columns: ${listed(candidates)}. Choose one with --${role}-column.`,
  );
}

/** The user's choices in the table's own spelling, or the message for one that the table lacks. */
export function givenColumns({ path, columns }: Preview, wanted: Columns): Columns | string {
  const given: Columns = {};
  for (const [role, name] of Object.entries(defined(wanted)) as [keyof Columns, string][]) {
    given[role] = columns.includes(name) ? name : columns.find((column) => keyOf(column) === keyOf(name));
    if (given[role] === undefined) {
      return `${path} has no column "${name}" for --${role}-column. Choose from ${listed(columns)}.`;
    }
  }
  return given;
}

export function labelColumn(table: Preview): string | undefined {
  const named = columnsFor("label", table.columns);
  // LineVul adds its own code and label to Big-Vul's columns.
  if (table.columns.includes("processed_func") && named.includes("target")) return "target";
  return only("label", table, holding(isLabel, "label", table), holding(isLabel, "vagueLabel", table), named);
}

function codeColumn(table: Preview, hasLabel: boolean): string | undefined {
  const named = hasLabel ? columnsFor("code", table.columns) : [];
  return only("code", table, holding(isCode, "code", table), holding(isCode, "vagueCode", table), named);
}

function pairColumns(table: Preview, given: Columns): Columns | undefined {
  const side = (role: "before" | "after"): string | undefined =>
    given[role] ?? only(role, table, holding(isCode, role, table), columnsFor(role, table.columns));
  const before = side("before");
  if (before === undefined) return undefined;
  // Beside `func_before`, MegaVul's `func` is the fixed text.
  const after =
    side("after") ?? codeColumn({ ...table, columns: table.columns.filter((name) => name !== before) }, true);
  return after === undefined ? { code: before } : { before, after };
}

/** Either `code`, or `before` and `after`, or neither if the table holds no code. */
export function chooseColumns(table: Preview, given: Columns): Columns {
  const label = given.label ?? labelColumn(table);
  const id = given.id ?? columnsFor("id", table.columns)[0];
  const wantsPair = given.before !== undefined || given.after !== undefined;
  const single = given.code ?? (wantsPair ? undefined : table.columns.find((name) => keyOf(name) === "processedfunc"));
  const pair = single === undefined ? pairColumns(table, given) : undefined;
  return defined({ ...(pair ?? { code: single ?? codeColumn(table, label !== undefined) }), label, id });
}
