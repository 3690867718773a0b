/** Any table whose rows hold code and a label, or a function before and after its fix. */

import { counted } from "../../base/format.ts";
import { baseOf, type DatasetFile, stemOf } from "../files/file.ts";
import type { Columns, Item, NoteItem, SampleItem } from "../item.ts";
import type { Label, Provenance } from "../sample.ts";
import type { BadRow, Cells, GoodRow, Row, RowOptions } from "../tables/row.ts";
import { rowsOf, tableFormatOf } from "../tables/rows.ts";
import { annotationsOf, type Fields, fieldReader, isMissing, isOtherLanguage, provenanceOf, textOf } from "./cells.ts";
import { chooseColumns, givenColumns, listed, type Preview, previewOf } from "./columns.ts";
import { labelOf, labelOfFolders, labelOfName, splitOfFile } from "./conventions.ts";
import { type DateOrder, isoDate, orderOf } from "./dates.ts";
import { type Claim, defined, drop, note, type Unfit } from "./reader.ts";

const previewRows = 200;

export function rowOptions(columns: Columns): RowOptions {
  return { expected: Object.values(defined(columns)) };
}

/** Opens a table and looks at its first rows. `rows` still starts at the first. */
export async function openTable(
  file: DatasetFile,
  columns: Columns,
): Promise<{ preview: Preview; first: Row[]; rest: AsyncGenerator<Row> }> {
  const rest = rowsOf(file, rowOptions(columns));
  const first: Row[] = [];
  while (first.length < previewRows) {
    const next = await rest.next();
    if (next.done) break;
    first.push(next.value);
  }
  return {
    preview: previewOf(
      file.path,
      first.flatMap((row) => (row.cells ? [row.cells] : [])),
    ),
    first,
    rest,
  };
}

interface Layout extends Columns {
  /** The label of every row, where the file's or folder's name gives it. */
  fileLabel?: Label;
}

/** The items of a row that gives no sample: two where it would have been a pair. */
function lost(item: Item, layout: Layout, label?: Label): Item[] {
  return layout.before !== undefined && label !== 0 ? [item, item] : [item];
}

export function badRow({ where, problem, tooLarge }: BadRow): Item {
  return drop(tooLarge ? "too-large" : "bad-row", where, problem);
}

/** Missing code is empty code, which is counted later. Undefined if the cell holds something else than text. */
function codeIn(cells: Cells, column: string | undefined): string | undefined {
  const value = column === undefined ? undefined : cells[column];
  if (isMissing(value)) return "";
  if (Array.isArray(value) && value.every((line) => typeof line === "string"))
    return value.map((line) => line.replace(/\n$/, "")).join("\n");
  return typeof value === "string" ? value : undefined;
}

export function unlabelled(where: string, value: unknown): Item {
  return drop("unlabelled", where, isMissing(value) ? "no label" : `"${String(value).slice(0, 40)}" is not a label`);
}

function itemsOfRow({ where, cells, fields, provenance }: DescribedRow, position: string, layout: Layout): Item[] {
  const id = (layout.id === undefined ? undefined : textOf(cells[layout.id])) ?? position;
  const isPair = layout.before !== undefined;
  const label = layout.label === undefined ? (isPair ? 1 : layout.fileLabel) : labelOf(cells[layout.label]);
  if (isOtherLanguage(fields.language))
    return lost(drop("other-language", where, String(fields.language)), layout, label);
  if (label === undefined) return lost(unlabelled(where, layout.label && cells[layout.label]), layout);
  const [before, after] = [codeIn(cells, layout.before ?? layout.code), codeIn(cells, layout.after)];
  if (before === undefined || after === undefined)
    return lost(drop("bad-row", where, "the code is not text"), layout, label);
  if (isPair && label === 1 && after !== "")
    return [{ kind: "pair", id, before, after, provenance: defined(provenance) }];
  const code = before || after;
  return [{ kind: "sample", sample: defined({ id, code, label, ...annotationsOf(fields, code), ...provenance }) }];
}

/** The order of day and month that some date in the file proves, if they do not contradict each other. */
async function dateOrderOf(file: DatasetFile, columns: Columns): Promise<DateOrder | undefined> {
  const fieldsOf = fieldReader();
  const orders = new Set<DateOrder>();
  for await (const { cells } of rowsOf(file, rowOptions(columns))) {
    const order = cells && orderOf(fieldsOf(cells).date);
    if (order && order !== "either") orders.add(order);
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}

interface DescribedRow extends GoodRow {
  fields: Fields;
  provenance: Provenance;
}

/** Adds to each row what its cells say of its origin. Ends with a note if dates were left out. */
export async function* describedRows(
  file: DatasetFile,
  parts: (Row[] | AsyncIterable<Row>)[],
  columns: Columns,
): AsyncGenerator<DescribedRow | BadRow | NoteItem> {
  const fieldsOf = fieldReader();
  const split = splitOfFile(file.name);
  let dateOrder: Promise<DateOrder | undefined> | undefined;
  const undated = { count: 0, example: "" };
  for (const rows of parts) {
    for await (const row of rows) {
      if (!row.cells) {
        yield row;
        continue;
      }
      const fields = fieldsOf(row.cells);
      const provenance = provenanceOf(fields);
      provenance.split ??= split;
      if (fields.date !== undefined) {
        if (orderOf(fields.date) === "either") dateOrder ??= dateOrderOf(file, columns);
        provenance.date = isoDate(fields.date, await dateOrder);
        if (!provenance.date && undated.count++ === 0) undated.example = `"${fields.date}" at ${row.where}`;
      }
      yield { where: row.where, cells: row.cells, fields, provenance };
    }
  }
  if (undated.count > 0) {
    yield note(
      `Left out ${counted(undated.count, "ambiguous or unreadable date")}, such as ${undated.example}. Write dates as YYYY-MM-DD.`,
    );
  }
}

async function* itemsOfRows(
  stem: string,
  rows: ReturnType<typeof describedRows>,
  layout: Layout,
): AsyncGenerator<Item> {
  let number = 0;
  for await (const row of rows) {
    number++;
    if ("kind" in row) yield row;
    else
      for (const item of row.cells ? itemsOfRow(row, `${stem}:${number}`, layout) : lost(badRow(row), layout))
        yield item;
  }
}

/** In PrimeVul's paired files each vulnerable row is followed by its fix. */
function isPairedByOrder(file: DatasetFile, { columns, rows }: Preview, { code, label }: Layout): boolean {
  if (code === undefined || label === undefined || columns.includes("pair")) return false;
  if (/(?<![a-z])paired/i.test(baseOf(file.name))) return true;
  const alternates = rows.every((row, i) => labelOf(row[label]) === 1 - (i % 2));
  return columns.includes("func_hash") && alternates && rows.length > 1 && rows[0].commit_id === rows[1].commit_id;
}

async function* pairedByOrder(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let waiting: SampleItem | undefined;
  for await (const item of items) {
    const sample = item.kind === "sample" ? item.sample : undefined;
    if (
      waiting &&
      sample?.label === 0 &&
      (sample.commit === waiting.sample.commit || sample.project === waiting.sample.project)
    ) {
      const { id, code, label: _, ...provenance } = waiting.sample;
      yield { kind: "pair", id, ids: { before: id, after: sample.id }, before: code, after: sample.code, provenance };
      waiting = undefined;
      continue;
    }
    if (waiting) yield waiting;
    waiting = item.kind === "sample" && sample?.label === 1 ? item : undefined;
    if (!waiting) yield item;
  }
  if (waiting) yield waiting;
}

function describe({ fileLabel, ...columns }: Layout): string {
  const choices = Object.entries(columns).map(([role, column]) => `${role} = "${column}"`);
  return `Columns: ${choices.join(", ")}${fileLabel === undefined ? "" : "; labels from file or folder names"}.`;
}

/** How to read a table, or why it cannot be. */
function layoutOf(file: DatasetFile, preview: Preview, first: Row[], columns: Columns): Layout | string {
  if (preview.rows.length === 0) {
    const [row] = first;
    if (!row || row.cells) return `${file.path} has no rows. Check that it was saved in full.`;
    return `${file.path} has no readable row (${row.where}: ${row.problem}). Mend it or save it again.`;
  }
  const given = givenColumns(preview, columns);
  if (typeof given === "string") return given;
  const layout = chooseColumns(preview, given);
  if (layout.code === undefined && layout.before === undefined) {
    return `${file.path} has no column of code among ${listed(preview.columns)}. Name it with --code-column.`;
  }
  if (layout.label !== undefined || layout.before !== undefined) return layout;
  return defined({ ...layout, fileLabel: labelOfName(stemOf(baseOf(file.name))) ?? labelOfFolders(file.name) });
}

async function* readTable(file: DatasetFile, columns: Columns): AsyncGenerator<Item | Unfit> {
  const { preview, first, rest } = await openTable(file, columns);
  try {
    const layout = layoutOf(file, preview, first, columns);
    if (typeof layout === "string") return yield { kind: "unfit", reason: layout };
    if ((layout.label ?? layout.before ?? layout.fileLabel) === undefined) {
      const reason = `${file.path} has no column of labels among ${listed(preview.columns)}. Name it with --label-column.`;
      yield { kind: "unfit", reason };
    } else yield note(describe(layout));
    const items = itemsOfRows(stemOf(file.name), describedRows(file, [first, rest], columns), layout);
    yield* isPairedByOrder(file, preview, layout) ? pairedByOrder(items) : items;
  } finally {
    await rest.return(undefined);
  }
}

export function claimTables(all: DatasetFile[], columns: Columns): Claim {
  const files = all.filter((file) => tableFormatOf(file, rowOptions(columns)));
  return {
    files,
    async *items() {
      for (const file of files) yield* readTable(file, columns);
    },
  };
}
