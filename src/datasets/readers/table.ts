/** Any table whose rows hold code and a label, or a function before and after its fix. */

import { InputError } from "../../base/errors.ts";
import { type DatasetFile, stemOf } from "../files/file.ts";
import type { Columns, DropItem, Item } from "../item.ts";
import type { Label } from "../sample.ts";
import { tableFormatOf } from "../tables/rows.ts";
import { annotationsOf, codeOf, isOtherLanguage, stringOf, textOf } from "./cells.ts";
import { chooseColumns, givenColumns, holdsCode, listed } from "./columns.ts";
import { labelOf, labelOfFile } from "./conventions.ts";
import {
  badRow,
  type DescribedRow,
  describedRows,
  type OpenTable,
  openTable,
  rowOptions,
  unlabelled,
} from "./open-table.ts";
import { isPairedByOrder, pairedByOrder } from "./paired.ts";
import { type Claim, claimEach, defined, drop, note, type Unfit } from "./reader.ts";

interface Layout extends Columns {
  /** The label of every row, where the file's or folder's name gives it. */
  fileLabel?: Label;
  /** `code` is MegaVul's `func`: in a row that has a `func_before`, it is the fixed text. */
  mayBeFixed?: boolean;
}

/** The items of a row that gives no sample: two where it would have been a pair. */
function lost(item: DropItem, layout: Layout, label?: Label): Item[] {
  return layout.before !== undefined && label !== 0 ? [item, item] : [item];
}

function itemsOfRow({ where, cells, fields, provenance }: DescribedRow, position: string, layout: Layout): Item[] {
  const cell = (role: keyof Columns): unknown => (layout[role] === undefined ? undefined : cells[layout[role]]);
  const id = textOf(cell("id")) ?? position;
  const label =
    layout.label === undefined ? (layout.before === undefined ? layout.fileLabel : 1) : labelOf(cell("label"));
  if (isOtherLanguage(fields.language)) {
    return lost(drop("other-language", where, stringOf(fields.language)), layout, label);
  }
  if (label === undefined) return lost(unlabelled(where, cell("label")), layout);
  const isFixed = layout.mayBeFixed && label === 1 && fields.before !== undefined;
  const texts = isFixed ? [fields.before, cell("code")] : [cell("before") ?? cell("code"), cell("after")];
  const [before, after] = texts.map(codeOf);
  if (before === undefined || after === undefined) {
    return lost(drop("bad-row", where, "the code is not text"), layout, label);
  }
  if (label === 1 && after !== "") return [{ kind: "pair", id, before, after, provenance: defined(provenance) }];
  const code = before || after;
  return [{ kind: "sample", sample: defined({ id, code, label, ...annotationsOf(fields, code), ...provenance }) }];
}

async function* itemsOfTable(table: OpenTable, layout: Layout): AsyncGenerator<Item> {
  const stem = stemOf(table.file.name);
  let number = 0;
  for await (const row of describedRows(table)) {
    number++;
    if ("kind" in row) yield row;
    else {
      const items = row.cells ? itemsOfRow(row, `${stem}:${number}`, layout) : lost(badRow(row), layout);
      for (const item of items) yield item;
    }
  }
}

function describe({ fileLabel, mayBeFixed: _, ...columns }: Layout): string {
  const choices = Object.entries(columns).map(([role, column]) => `${role} = "${column}"`);
  return `Columns: ${choices.join(", ")}${fileLabel === undefined ? "" : "; labels from file or folder names"}.`;
}

/** How to read a table, or why it holds no samples. */
function layoutOf({ file, preview, first }: OpenTable, wanted: Columns): Layout | string {
  if (preview.rows.length === 0) {
    const [row] = first;
    if (!row || row.cells) return `${file.path} has no rows. Check that it was saved in full.`;
    return `${file.path} has no readable row (${row.where}: ${row.problem}). Mend it or save it again.`;
  }
  const given = givenColumns(preview, wanted);
  if (typeof given === "string") {
    if (holdsCode(preview)) throw new InputError(given);
    return given;
  }
  const columns = chooseColumns(preview, given);
  if (!columns)
    return `${file.path} has no column of code among ${listed(preview.columns)}. Name it with --code-column.`;
  if (columns.label === undefined && columns.before === undefined) {
    return defined({ ...columns, fileLabel: labelOfFile(file.name) });
  }
  return { ...columns, mayBeFixed: given.code === undefined && columns.code?.toLowerCase() === "func" };
}

async function* readTable(file: DatasetFile, wanted: Columns): AsyncGenerator<Item | Unfit> {
  const table = await openTable(file, rowOptions(wanted));
  try {
    const layout = layoutOf(table, wanted);
    if (typeof layout === "string") {
      yield { kind: "unfit", file, reason: layout };
      return;
    }
    if ((layout.label ?? layout.before ?? layout.fileLabel) === undefined) {
      const reason = `${file.path} has no column of labels among ${listed(table.preview.columns)}. Name it with --label-column.`;
      yield { kind: "unfit", file, reason };
    } else yield note(describe(layout));
    const items = itemsOfTable(table, layout);
    yield* isPairedByOrder(table, layout) ? pairedByOrder(items) : items;
  } finally {
    await table.rest.return(undefined);
  }
}

export function claimTables(all: DatasetFile[], wanted: Columns): Claim {
  const files = all.filter((file) => tableFormatOf(file, rowOptions(wanted)));
  return claimEach(files, (file) => readTable(file, wanted));
}
