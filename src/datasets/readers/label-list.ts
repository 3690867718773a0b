/** Source files beside a table, such as labels.csv, that names each file and gives its label. */

import { type DatasetFile, folderOf, isSource } from "../files/file.ts";
import type { Columns, Item } from "../item.ts";
import type { GoodRow } from "../tables/row.ts";
import { rowsOf, tableFormatOf } from "../tables/rows.ts";
import { annotationsOf, type Fields, isOtherLanguage, textOf } from "./cells.ts";
import { chooseColumns, givenColumns } from "./columns.ts";
import { labelOf } from "./conventions.ts";
import { type Locator, leadsOutside, locatorOf } from "./locate.ts";
import { isManifest } from "./manifests.ts";
import { type Claim, defined, drop, note, sampleOfFile } from "./reader.ts";
import { badRow, describedRows, openTable, rowOptions, unlabelled } from "./table.ts";
import { isOtherSource } from "./tree.ts";

interface LabelList {
  table: DatasetFile;
  /** Column names. */
  path: string;
  label: string;
  id?: string;
}

/** Lists often leave out the extension. */
function find(locate: Locator, table: DatasetFile, cell: unknown): DatasetFile | undefined {
  const path = textOf(cell);
  if (path === undefined || path.length > 4096) return undefined;
  for (const extension of ["", ".c", ".cpp", ".cc"]) {
    const file = locate(path + extension, folderOf(table.name));
    if (file) return file;
  }
  return undefined;
}

/** The column of paths is the one that names the most files, whatever it is called. */
async function asLabelList(table: DatasetFile, locate: Locator, columns: Columns): Promise<LabelList | undefined> {
  const { preview, rest } = await openTable(table, columns);
  await rest.return(undefined);
  const given = givenColumns(preview, columns);
  if (typeof given === "string") return undefined;
  const { code, before, label, id } = chooseColumns(preview, given);
  if (code !== undefined || before !== undefined || label === undefined) return undefined;
  const [best] = preview.columns
    .filter((column) => column !== label)
    .map((path) => ({ path, count: preview.rows.filter((row) => find(locate, table, row[path])).length }))
    .sort((a, b) => b.count - a.count);
  return best?.count > 0 ? { table, path: best.path, label, id } : undefined;
}

/** What a row gives if it gives no sample. */
function rejection({ where, cells }: GoodRow, fields: Fields, list: LabelList, file?: DatasetFile): Item {
  const path = textOf(cells[list.path]) ?? "";
  if (isOtherSource(path) || isOtherLanguage(fields.language)) return drop("other-language", where, path);
  if (file) return unlabelled(where, cells[list.label]);
  const fault = leadsOutside(path, folderOf(list.table.name)) ? "leads outside" : "is not one C or C++ file of";
  return drop("bad-row", where, `"${path}" ${fault} the dataset`);
}

async function* readList(
  list: LabelList,
  locate: Locator,
  columns: Columns,
  named: Set<DatasetFile>,
): AsyncGenerator<Item> {
  yield note(`Columns: file = "${list.path}", label = "${list.label}".`);
  for await (const row of describedRows(list.table, [rowsOf(list.table, rowOptions(columns))], columns)) {
    if ("kind" in row) {
      yield row;
    } else if (!row.cells) {
      yield badRow(row);
    } else {
      const file = find(locate, list.table, row.cells[list.path]);
      const label = labelOf(row.cells[list.label]);
      if (file) named.add(file);
      if (!file || label === undefined || isOtherLanguage(row.fields.language)) {
        yield rejection(row, row.fields, list, file);
        continue;
      }
      const id = list.id === undefined ? undefined : textOf(row.cells[list.id]);
      const item = await sampleOfFile(file, label, { ...row.provenance, id });
      if (item.kind === "sample")
        item.sample = defined({ ...item.sample, ...annotationsOf(row.fields, item.sample.code) });
      yield item;
    }
  }
}

export async function claimLabelLists(all: DatasetFile[], columns: Columns): Promise<Claim> {
  const sources = all.filter((file) => isSource(file.name));
  const tables =
    sources.length === 0
      ? []
      : all.filter((file) => !isSource(file.name) && !isManifest(file) && tableFormatOf(file, rowOptions(columns)));
  const locate = locatorOf(tables.length > 0 ? sources : []);
  const lists: LabelList[] = [];
  for (const table of tables) {
    const list = await asLabelList(table, locate, columns);
    if (list) lists.push(list);
  }
  const files = lists.length > 0 ? sources : [];
  return {
    files: [...lists.map((list) => list.table), ...files],
    async *items() {
      const named = new Set<DatasetFile>();
      for (const list of lists) yield* readList(list, locate, columns, named);
      for (const file of files) if (!named.has(file)) yield drop("unlabelled", file.name, "no row gives its label");
    },
  };
}
