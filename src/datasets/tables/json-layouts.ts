/** Tables stored as one JSON object: the orients of pandas' `to_json`, and wrappers round arrays of records. */

import { columnsFor, isUsualName } from "./names.ts";
import { type Cells, cellsOf, isCells } from "./row.ts";

function isCollection(value: unknown): value is Cells {
  return typeof value === "object" && value !== null;
}

/** {"train": [{…}], "test": [{…}]}, or {"data": [{…}]} as in the "table" orient. A key may name a split or a class. */
function wrappedRecords(document: Cells): unknown[] {
  return Object.entries(document).flatMap(([key, records]) => {
    if (!Array.isArray(records) || !records.some(isCells)) return [];
    return records.map((record) =>
      isCells(record) && key !== "data" ? { split: key, class: key, ...record } : record,
    );
  });
}

/** {"func": {"0": …}} as in the "columns" orient, or {"func": […]}. */
function recordsOfColumns(columns: Record<string, Cells>): Cells[] {
  const [names, values] = [Object.keys(columns), Object.values(columns)];
  const indices = new Set(values.flatMap(Object.keys));
  return Array.from(indices, (index) =>
    cellsOf(
      names,
      values.map((column) => column[index]),
    ),
  );
}

/** The records of a file that is one object. Undefined if it is in none of these layouts, and so is itself a record. */
export function recordsIn(document: Cells): unknown[] | undefined {
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    const names = columns.map((column) => (isCollection(column) ? "" : String(column)));
    return data.map((values) => (values.length === names.length ? cellsOf(names, values) : values));
  }
  const [keys, members] = [Object.keys(document), Object.values(document)];
  const codeKeys = (["code", "vagueCode", "before"] as const).flatMap((role) => columnsFor(role, keys));
  const wrapped = codeKeys.length > 0 ? [] : wrappedRecords(document);
  if (wrapped.length > 0) return wrapped;
  if (members.length === 0 || !members.every(isCollection)) return undefined;
  const isNumbered = keys.every((key) => /^\d+$/.test(key));
  if (isNumbered) return members;
  // The "index" orient, with an index that the user set.
  if (Object.keys(members[0]).some(isUsualName)) return members.map((record, i) => ({ index: keys[i], ...record }));
  return recordsOfColumns(document as Record<string, Cells>);
}
