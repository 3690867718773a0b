/** Decides which columns of a table hold the code, the label and the id, from their names and first rows. */

import { InputError } from "../../base/errors.ts";
import type { Columns } from "../item.ts";
import { columnsFor, keyOf, type Role } from "../tables/names.ts";
import { labelOf } from "./conventions.ts";
import type { Preview } from "./open-table.ts";
import { defined, someOf } from "./reader.ts";

export function listed(columns: readonly string[]): string {
  const quoted = columns.map((column) => JSON.stringify(column.slice(0, 40)));
  return someOf(quoted, 40);
}

function isCode(value: unknown): boolean {
  return Array.isArray(value) ? value.some(isCode) : typeof value === "string" && /[({;]/.test(value);
}

function isLabel(value: unknown): boolean {
  return labelOf(value) !== undefined;
}

function holding(test: (value: unknown) => boolean, role: Role, { columns, rows }: Preview): string[] {
  return columnsFor(role, columns).filter((column) => rows.some((row) => test(row[column])));
}

export function holdsCode(table: Preview): boolean {
  return (["code", "vagueCode", "before", "vagueBefore"] as const).some(
    (role) => holding(isCode, role, table).length > 0,
  );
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

function without(table: Preview, taken: Columns): Preview {
  return { ...table, columns: table.columns.filter((column) => !Object.values(taken).includes(column)) };
}

/** In a table of pairs only a plain name counts: a `status` of "fixed" does not make the row safe. */
export function labelColumn(table: Preview, isPair = false): string | undefined {
  const vague = isPair ? [] : holding(isLabel, "vagueLabel", table);
  return only("label", table, holding(isLabel, "label", table), vague, columnsFor("label", table.columns));
}

const vagueRoles = { code: "vagueCode", before: "vagueBefore", after: "vagueAfter" } as const;

/** With `byNameAlone`, a column counts even though its first rows hold no code. */
function textColumn(role: keyof typeof vagueRoles, table: Preview, byNameAlone: boolean): string | undefined {
  const named = byNameAlone ? columnsFor(role, table.columns) : [];
  return only(role, table, holding(isCode, role, table), holding(isCode, vagueRoles[role], table), named);
}

/** Either `code`, or `before` and `after`. */
function textColumns(table: Preview, given: Columns): Columns | undefined {
  if (given.code !== undefined) return { code: given.code };
  const rest = without(table, given);
  const hasLabel = given.label !== undefined || columnsFor("label", rest.columns).length > 0;
  const before = given.before ?? textColumn("before", rest, true);
  const after = given.after ?? textColumn("after", rest, true);
  if (before !== undefined && after !== undefined) {
    const singles = (given.before ?? given.after) === undefined && hasLabel ? holding(isCode, "code", rest) : [];
    if (singles.length === 0) return { before, after };
    throw new InputError(
      `${table.path} has code in ${listed(singles)} and a pair in ${listed([before, after])}. Choose with --code-column or --before-column.`,
    );
  }
  const code = textColumn("code", rest, hasLabel);
  if (code === undefined) return before === undefined ? undefined : { code: before };
  // Beside `func_before`, MegaVul's `func` is the fixed text.
  if (before !== undefined) return { before, after: code };
  return after !== undefined && (given.after !== undefined || !hasLabel) ? { before: code, after } : { code };
}

/** LineVul adds its own code and label to Big-Vul's columns. */
function lineVulColumns({ columns }: Preview, given: Columns): Columns {
  const [code, label] = ["processedfunc", "target"].map((key) => columns.find((column) => keyOf(column) === key));
  return code === undefined || (given.before ?? given.after) !== undefined ? {} : defined({ code, label });
}

export function idColumn(table: Preview, given: Columns): string | undefined {
  return given.id ?? columnsFor("id", table.columns)[0];
}

/** Undefined if the table holds no code. Throws where the choice is ambiguous. */
export function chooseColumns(table: Preview, wanted: Columns): Columns | undefined {
  const given = { ...lineVulColumns(table, wanted), ...wanted };
  const texts = textColumns(table, given);
  if (!texts) return undefined;
  const label = given.label ?? labelColumn(without(table, texts), texts.before !== undefined);
  return defined({ ...texts, label, id: idColumn(table, given) });
}
