/** Parquet, one row group at a time. */

import { type AsyncBuffer, asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { InputError, messageOf } from "../../base/errors.ts";
import { checkExpansion } from "../files/archives.ts";
import { type DatasetFile, documentOf } from "../files/file.ts";
import type { Cells, Row } from "./row.ts";

async function bufferOf(file: DatasetFile): Promise<AsyncBuffer> {
  return file.packed ? new Uint8Array(await documentOf(file)).buffer : asyncBufferFromFile(file.path);
}

/** 64-bit integers as JSON gives them: numbers while exact, and digits beyond. */
function withPlainIntegers(cells: Cells): Cells {
  for (const [column, value] of Object.entries(cells)) {
    if (typeof value === "bigint") cells[column] = Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  return cells;
}

export async function* parquetRows(source: DatasetFile): AsyncGenerator<Row> {
  try {
    const file = await bufferOf(source);
    const metadata = await parquetMetadataAsync(file);
    const columns = metadata.row_groups.flatMap((group) => group.columns.flatMap((column) => column.meta_data ?? []));
    const bytes = columns.reduce((sum, column) => sum + Number(column.total_uncompressed_size), 0);
    checkExpansion(source.path, file.byteLength, bytes);
    const { compressors } = await import("hyparquet-compressors");
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      for (const cells of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
        yield { where: `${source.name}, row ${++rowStart}`, cells: withPlainIntegers(cells) };
      }
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source.path} is damaged Parquet (${messageOf(error)}). Download or save it again.`);
  }
}
