/** Finds the files of a dataset. Readers see only this list, so no path in a manifest can lead outside it. */

import { closeSync, existsSync, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import { InputError, messageOf } from "../../base/errors.ts";
import { gunzipped, zipMembers } from "./archives.ts";
import { type DatasetFile, headBytes, headOf, isSource, stemOf } from "./file.ts";

export interface Listing {
  /** Ordered by the paths given, then by name. */
  files: DatasetFile[];
  /** Symbolic links that were not followed. */
  links: string[];
  /** Names of hidden files and folders, and of what is neither a file nor a folder. */
  ignored: string[];
  close(): void;
}

/** Small enough that what is parsed from a chunk dies young, which is far cheaper for V8's collector. */
const chunkBytes = 2 ** 16;

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new InputError(`${path} cannot be read (${messageOf(error)}). Check the path and its permissions.`);
  }
}

/** Synchronous reads: on a folder of small files they cost a fraction of asynchronous ones. */
function* diskChunks(path: string, size = chunkBytes): Generator<Buffer> {
  const descriptor = attempt(path, () => openSync(path, "r"));
  try {
    for (let left = fstatSync(descriptor).size; left > 0; ) {
      const chunk = Buffer.allocUnsafe(Math.min(left, size));
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      left -= length;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

function diskFile(path: string, name: string): DatasetFile {
  return { name, path, head: "", chunks: () => diskChunks(path) };
}

async function withHead(file: DatasetFile): Promise<DatasetFile> {
  for await (const chunk of file.packed ? file.chunks() : diskChunks(file.path, headBytes)) {
    return { ...file, head: headOf(chunk) };
  }
  return file;
}

function isHidden(name: string): boolean {
  return /(^|\/)(\.[^/]|__MACOSX)/.test(name);
}

/** Download caches link their tables to a store elsewhere, so only links to source files must stay inside. */
function mayFollow(link: string, root: string): boolean {
  if (!existsSync(link) || !statSync(link).isFile()) return false;
  return !isSource(link.replace(/\.gz$/i, "")) || realpathSync(link).startsWith(realpathSync(root) + sep);
}

function walk(root: string, prefix: string, listing: Listing): DatasetFile[] {
  const files: DatasetFile[] = [];
  const folders = [""];
  const top = root.endsWith("/") ? root : `${root}/`;
  for (const folder of folders) {
    for (const entry of attempt(top + folder, () => readdirSync(top + folder, { withFileTypes: true }))) {
      const path = top + folder + entry.name;
      const name = prefix + folder + entry.name;
      if (isHidden(entry.name)) listing.ignored.push(name);
      else if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else if (entry.isFile() || (entry.isSymbolicLink() && mayFollow(path, root))) files.push(diskFile(path, name));
      else (entry.isSymbolicLink() ? listing.links : listing.ignored).push(name);
    }
  }
  return files;
}

function isZip(file: DatasetFile): boolean {
  const isOfficeFile = /\[Content_Types\]\.xml|mimetypeapplication/.test(file.head) || /\.xlsx$/i.test(file.name);
  return file.head.startsWith("PK\x03\x04") && !isOfficeFile;
}

function byName(a: DatasetFile, b: DatasetFile): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

export async function listFiles(paths: readonly string[]): Promise<Listing> {
  const closers: (() => void)[] = [];
  const close = (): void => {
    for (const closer of closers.splice(0)) closer();
  };
  const listing: Listing = { files: [], links: [], ignored: [], close };

  async function add(found: DatasetFile, isWholeDataset = false): Promise<void> {
    const file = isSource(found.name) ? found : await withHead(found);
    if (file.head.startsWith("\x1f\x8b")) listing.files.push(await withHead(gunzipped(file)));
    else if (file.packed || !isZip(file)) listing.files.push(file);
    else {
      const prefix = isWholeDataset ? "" : `${stemOf(file.name)}/`;
      for (const member of (await zipMembers(file.path, prefix, closers)).sort(byName)) {
        if (isHidden(member.name)) listing.ignored.push(member.name);
        else await add(member);
      }
    }
  }

  try {
    const bases = paths.map((path) => basename(resolve(path)));
    for (const [i, path] of paths.entries()) {
      if (!existsSync(path)) throw new InputError(`${path} does not exist. Check the path.`);
      const name = bases.indexOf(bases[i]) === i ? bases[i] : `(${i + 1})/${bases[i]}`;
      const stats = statSync(path);
      if (stats.isFile()) await add(diskFile(path, name), paths.length === 1);
      else if (!stats.isDirectory()) throw new InputError(`${path} is a pipe or device. Save the data to a file.`);
      else for (const file of walk(path, paths.length > 1 ? `${name}/` : "", listing).sort(byName)) await add(file);
    }
  } catch (error) {
    close();
    throw error;
  }
  listing.ignored.sort();
  listing.links.sort();
  return listing;
}
