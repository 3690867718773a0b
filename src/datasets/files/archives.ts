/** Gzip and zip, read in place. Nothing is extracted, so a path in an archive names no place on disk. */

import { pipeline, Readable } from "node:stream";
import { promisify } from "node:util";
import { createGunzip } from "node:zlib";
import type { Entry, Options, ZipFile } from "yauzl";
import { InputError, messageOf } from "../../base/errors.ts";
import type { DatasetFile } from "./file.ts";
import { limits } from "./limits.ts";

export function checkExpansion(path: string, packedBytes: number, bytes: number): void {
  if (bytes <= Math.max(limits.freeExpansionBytes, limits.expansionRatio * packedBytes)) return;
  throw new InputError(
    `${path} expands to over ${limits.expansionRatio} times its size, which is the limit. If you trust it, unpack it first.`,
  );
}

function unreadable(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`${path} cannot be unpacked (${messageOf(error)}). Download or pack it again.`);
}

export function gunzipped(file: DatasetFile): DatasetFile {
  async function* chunks(): AsyncGenerator<Buffer> {
    const gunzip = createGunzip({ chunkSize: 2 ** 16 });
    let size = 0;
    try {
      // The pipeline's errors surface in the loop.
      for await (const chunk of pipeline(Readable.from(file.chunks()), gunzip, () => {})) {
        size += chunk.length;
        checkExpansion(file.path, gunzip.bytesWritten, size);
        yield chunk;
      }
    } catch (error) {
      throw unreadable(file.path, error);
    }
  }
  return { name: file.name.replace(/\.gz$/i, ""), path: file.path, packed: true, head: "", chunks };
}

function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on("entry", (entry) => entries.push(entry));
    zip.on("end", () => resolve(entries));
    zip.on("error", reject);
  });
}

function zipMember(zip: ZipFile, entry: Entry, archive: string, prefix: string): DatasetFile {
  const path = `${archive}/${entry.fileName}`;
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield* await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry);
    } catch (error) {
      throw unreadable(path, error);
    }
  }
  return { name: prefix + entry.fileName, path, packed: true, head: "", chunks };
}

/** The files of a zip archive, named `prefix` + their path. They can be read until `closers` are called. */
export async function zipMembers(path: string, prefix: string, closers: (() => void)[]): Promise<DatasetFile[]> {
  const { default: yauzl } = await import("yauzl");
  try {
    const zip = await promisify<string, Options, ZipFile>(yauzl.open)(path, { autoClose: false });
    closers.push(() => zip.close());
    const entries = (await entriesOf(zip)).filter((entry) => !entry.fileName.endsWith("/"));
    // yauzl holds each entry to the size that it declares.
    const bytes = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    checkExpansion(path, zip.fileSize, bytes);
    return entries.map((entry) => zipMember(zip, entry, path, prefix));
  } catch (error) {
    throw unreadable(path, error);
  }
}
