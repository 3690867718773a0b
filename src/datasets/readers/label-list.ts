/** Source files beside a table, such as labels.csv, that names each file and gives its label. */

import { type DatasetFile, folderOf, isOtherSource, isSource } from "../files/file.ts";
import type { Columns, Item } from "../item.ts";
import type { RowOptions } from "../tables/row.ts";
import { tableFormatOf } from "../tables/rows.ts";
import { annotationsOf, isOtherLanguage, textOf } from "./cells.ts";
import { givenColumns, holdsCode, idColumn, labelColumn } from "./columns.ts";
import { labelOf } from "./conventions.ts";
import { type Locator, leadsOutside, locatorOf } from "./locate.ts";
import { isManifest } from "./manifests.ts";
import { badRow, type DescribedRow, describedRows, openTable, rowOptions, unlabelled } from "./open-table.ts";
import { type Claim, defined, drop, note, sampleOfFile } from "./reader.ts";

interface LabelList {
  table: DatasetFile;
  options: RowOptions;
  find(cell: unknown): DatasetFile | undefined;
  /** Column names. */
  path: string;
  label: string;
  id?: string;
}

/** Lists often leave out the extension. */
function finder(locate: Locator, table: DatasetFile): LabelList["find"] {
  return (cell) => {
    const path = textOf(cell);
    if (path === undefined || path.length > 4096) return undefined;
    for (const extension of ["", ".c", ".cpp", ".cc"]) {
      const file = locate(path + extension, folderOf(table.name));
      if (file) return file;
    }
    return undefined;
  };
}

/** The column of paths is the one that names the most files, whatever it is called. */
async function asLabelList(table: DatasetFile, locate: Locator, wanted: Columns): Promise<LabelList | undefined> {
  const options = { ...rowOptions(wanted), headerless: ["file", "label"] };
  const { preview, rest } = await openTable(table, options);
  await rest.return(undefined);
  const given = givenColumns(preview, wanted);
  if (typeof given === "string" || (given.code ?? given.before) !== undefined || holdsCode(preview)) return undefined;
  const find = finder(locate, table);
  const paths = preview.columns
    .map((column) => ({ column, count: preview.rows.filter((row) => find(row[column])).length }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const label = paths.length > 0 ? (given.label ?? labelColumn(preview)) : undefined;
  const path = paths.find(({ column }) => column !== label)?.column;
  if (label === undefined || path === undefined) return undefined;
  return { table, options, find, path, label, id: idColumn(preview, given) };
}

async function itemOfRow(row: DescribedRow, list: LabelList, named: Set<DatasetFile>): Promise<Item> {
  const { where, cells, fields, provenance } = row;
  const path = textOf(cells[list.path]) ?? "";
  const file = list.find(path);
  if (file) named.add(file);
  if (isOtherSource(path) || isOtherLanguage(fields.language)) return drop("other-language", where, path);
  if (!file) {
    const fault = leadsOutside(path, folderOf(list.table.name)) ? "leads outside" : "names no single C or C++ file of";
    return drop("bad-row", where, `"${path}" ${fault} the dataset`);
  }
  const label = labelOf(cells[list.label]);
  if (label === undefined) return unlabelled(where, cells[list.label]);
  const id = list.id === undefined ? undefined : textOf(cells[list.id]);
  const item = await sampleOfFile(file, label, { ...provenance, id });
  if (item.kind !== "sample") return item;
  return { kind: "sample", sample: defined({ ...item.sample, ...annotationsOf(fields, item.sample.code) }) };
}

async function* readLists(lists: LabelList[], sources: DatasetFile[]): AsyncGenerator<Item> {
  const named = new Set<DatasetFile>();
  for (const list of lists) {
    yield note(`Columns: file = "${list.path}", label = "${list.label}".`);
    for await (const row of describedRows(await openTable(list.table, list.options))) {
      if ("kind" in row) yield row;
      else yield row.cells ? await itemOfRow(row, list, named) : badRow(row);
    }
  }
  for (const file of sources) if (!named.has(file)) yield drop("unlabelled", file.name, "no row gives its label");
}

export async function claimLabelLists(all: DatasetFile[], wanted: Columns): Promise<Claim | undefined> {
  const sources = all.filter((file) => isSource(file.name));
  const tables = all.filter((file) => file.head !== "" && !isManifest(file) && tableFormatOf(file, rowOptions(wanted)));
  if (sources.length === 0 || tables.length === 0) return undefined;
  const locate = locatorOf(sources);
  const lists: LabelList[] = [];
  for (const table of tables) {
    const list = await asLabelList(table, locate, wanted);
    if (list) lists.push(list);
  }
  if (lists.length === 0) return undefined;
  return { files: [...lists.map((list) => list.table), ...sources], items: () => readLists(lists, sources) };
}
