/** A file of a dataset, whether it lies on disk or in an archive, and the ways to read one. */

import { StringDecoder } from "node:string_decoder";
import { InputError } from "../../base/errors.ts";
import { formatMiB, limits } from "./limits.ts";

export interface DatasetFile {
  /** Relative to the dataset, with forward slashes. Ids are made from it. */
  name: string;
  /** For messages. It can be opened unless the file is `packed`. */
  path: string;
  packed?: boolean;
  /** The first bytes, one character each, without a UTF-8 byte-order mark. Empty for C and C++ files. */
  head: string;
  chunks(): Iterable<Buffer> | AsyncIterable<Buffer>;
}

export const headBytes = 4096;

export function headOf(bytes: Buffer): string {
  return bytes.toString("latin1", 0, headBytes).replace(/^\xef\xbb\xbf/, "");
}

export function isSource(name: string): boolean {
  return /\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx)$/i.test(name);
}

export function isOtherSource(name: string): boolean {
  return /\.(java|py|php|js|ts|cs|go|rs|rb|swift|kt|scala|sol|pl|m)$/i.test(name);
}

export function baseOf(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

/** With its closing slash; empty at the top of the dataset. */
export function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

/** A name without the extensions that tell how the data is stored. */
export function stemOf(name: string): string {
  return name.replace(/(?<=[^/])(\.(jsonl?|ndjson|csv|tsv|txt|parquet|gz|zip))+$/i, "");
}

/** The whole file, or undefined if it is longer than `limit`. */
export async function bytesWithin(file: DatasetFile, limit: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file.chunks()) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

export async function documentOf(file: DatasetFile): Promise<Buffer> {
  const bytes = await bytesWithin(file, limits.documentBytes);
  if (bytes) return bytes;
  throw new InputError(
    `${file.path} must be read whole and is over the limit of ${formatMiB(limits.documentBytes)}. Unpack or divide it.`,
  );
}

const utf8 = new TextDecoder();

export function decode(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

/** The text of a file in pieces, with every line ending in LF. */
export async function* textChunks(file: DatasetFile): AsyncGenerator<string> {
  const decoder = new StringDecoder();
  let held: string | undefined;
  for await (const chunk of file.chunks()) {
    const text = held === undefined ? decoder.write(chunk).replace(/^\ufeff/, "") : held + decoder.write(chunk);
    held = text.endsWith("\r") ? "\r" : "";
    yield text.slice(0, text.length - held.length).replace(/\r\n?/g, "\n");
  }
  yield held ? "\n" : decoder.end();
}

/** A copy of a substring. In V8 the substring itself would keep its whole chunk of the file in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

export function countLines(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
