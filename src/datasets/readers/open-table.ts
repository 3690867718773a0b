/** What the readers of tables share: a look at the first rows, and each row's origin. */

import { distinct } from "../../base/collections.ts";
import { counted } from "../../base/format.ts";
import type { DatasetFile } from "../files/file.ts";
import type { Columns, DropItem, NoteItem } from "../item.ts";
import type { Provenance } from "../sample.ts";
import type { BadRow, Cells, GoodRow, Row, RowOptions } from "../tables/row.ts";
import { rowsOf } from "../tables/rows.ts";
import { type Fields, fieldReader, isMissing, provenanceOf, stringOf } from "./cells.ts";
import { splitOfFile } from "./conventions.ts";
import { type DateOrder, isoDate, orderOf } from "./dates.ts";
import { defined, drop, note } from "./reader.ts";

const previewRows = 200;

/** The start of a table, from which its columns are chosen. */
export interface Preview {
  path: string;
  columns: string[];
  rows: Cells[];
}

export interface OpenTable {
  file: DatasetFile;
  options: RowOptions;
  preview: Preview;
  first: Row[];
  /** The rows after `first`. End it to close the file. */
  rest: AsyncGenerator<Row>;
}

export function rowOptions(columns: Columns): RowOptions {
  return { expected: Object.values(defined(columns)) };
}

export async function openTable(file: DatasetFile, options: RowOptions): Promise<OpenTable> {
  const rest = rowsOf(file, options);
  const first: Row[] = [];
  while (first.length < previewRows) {
    const next = await rest.next();
    if (next.done) break;
    first.push(next.value);
  }
  const rows = first.flatMap((row) => (row.cells ? [row.cells] : []));
  const preview = { path: file.path, columns: distinct(rows.flatMap(Object.keys)), rows };
  return { file, options, preview, first, rest };
}

export function badRow({ where, problem, tooLarge }: BadRow): DropItem {
  return drop(tooLarge ? "too-large" : "bad-row", where, problem);
}

export function unlabelled(where: string, value: unknown): DropItem {
  return drop("unlabelled", where, isMissing(value) ? "no label" : `"${stringOf(value).slice(0, 40)}" is not a label`);
}

/** The order of day and month that some date in the file proves, unless another contradicts it. */
async function dateOrderOf({ file, options }: OpenTable): Promise<DateOrder | undefined> {
  const fieldsOf = fieldReader();
  const orders = new Set<DateOrder>();
  for await (const { cells } of rowsOf(file, options)) {
    const order = cells && orderOf(stringOf(fieldsOf(cells).date));
    if (order && order !== "either") orders.add(order);
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}

export interface DescribedRow extends GoodRow {
  fields: Fields;
  provenance: Provenance;
}

/** Every row, with what its cells say of its origin. Ends with a note if dates were left out. */
export async function* describedRows(table: OpenTable): AsyncGenerator<DescribedRow | BadRow | NoteItem> {
  const fieldsOf = fieldReader();
  const split = splitOfFile(table.file.name);
  let dateOrder: Promise<DateOrder | undefined> | undefined;
  const undated = { count: 0, example: "" };
  try {
    for (const rows of [table.first, table.rest]) {
      for await (const row of rows) {
        if (!row.cells) {
          yield row;
          continue;
        }
        const fields = fieldsOf(row.cells);
        const provenance = provenanceOf(fields);
        provenance.split ??= split;
        if (fields.date !== undefined) {
          const date = stringOf(fields.date);
          if (orderOf(date) === "either") dateOrder ??= dateOrderOf(table);
          provenance.date = isoDate(date, await dateOrder);
          if (!provenance.date && undated.count++ === 0) undated.example = `"${date.slice(0, 40)}" at ${row.where}`;
        }
        yield { where: row.where, cells: row.cells, fields, provenance };
      }
    }
  } finally {
    await table.rest.return(undefined);
  }
  if (undated.count === 0) return;
  const dates = counted(undated.count, "ambiguous or unreadable date");
  yield note(`Left out ${dates}, such as ${undated.example}. Write dates as YYYY-MM-DD.`);
}
