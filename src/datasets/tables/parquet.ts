/** Parquet, one row group at a time. */

import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
} from "hyparquet";
import { InputError, messageOf } from "../../base/errors.ts";
import { checkExpansion } from "../files/archives.ts";
import { type DatasetFile, documentOf } from "../files/file.ts";
import type { Cells, Row } from "./row.ts";

async function bufferOf(file: DatasetFile): Promise<AsyncBuffer> {
  return file.packed ? new Uint8Array(await documentOf(file)).buffer : asyncBufferFromFile(file.path);
}

/** Makes the decoder hand over whole decimals as bytes, since it would round them. Returns their names. */
function takeWholeDecimals({ schema }: FileMetaData): Set<string> {
  const decimals = schema.filter(
    ({ type, converted_type, scale }) => type === "FIXED_LEN_BYTE_ARRAY" && converted_type === "DECIMAL" && !scale,
  );
  for (const element of decimals) Object.assign(element, { converted_type: undefined, logical_type: undefined });
  return new Set(decimals.map(({ name }) => name));
}

function integerOf(bytes: Uint8Array): bigint {
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x${Buffer.from(bytes).toString("hex")}`));
}

/** Integers as JSON gives them: numbers while exact, and digits beyond. */
function withPlainIntegers(cells: Cells, decimals: Set<string>): Cells {
  for (const [column, cell] of Object.entries(cells)) {
    const value = cell instanceof Uint8Array && decimals.has(column) ? integerOf(cell) : cell;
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
    const decimals = takeWholeDecimals(metadata);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      for (const cells of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
        yield { where: `${source.name}, row ${++rowStart}`, cells: withPlainIntegers(cells, decimals) };
      }
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source.path} is damaged Parquet (${messageOf(error)}). Download or save it again.`);
  }
}
