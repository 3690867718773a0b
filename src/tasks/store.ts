/**
 * Results on disk. objects/HASH holds one part under the hash of its bytes; tasks/KEY lists a task's parts and is written
 * last. Every write is atomic and every read is checked, so runs can share a store and can be killed at any moment.
 */

import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../base/errors.ts";
import { digest } from "../base/hash.ts";
import type { Read, Ref } from "./task.ts";

export interface Store {
  folder: string;
  /** Whether the task's whole result is there, undamaged. */
  has: (key: string) => Promise<boolean>;
  read: Read;
  write: (key: string, result: object) => Promise<void>;
  /** Stores JSON data for tasks to read. Equal data gets the same name. */
  put: <Value>(value: Value) => Promise<Ref<Value>>;
}

/** Part name → hash of its bytes. */
type Listing = Record<string, string>;

export async function openStore(folder: string): Promise<Store> {
  const objects = join(folder, "objects");
  const tasks = join(folder, "tasks");
  for (const path of [objects, tasks]) await mkdir(path, { recursive: true });

  // A listing starts with a hash of its key and its text.
  async function readListing(key: string): Promise<Listing | undefined> {
    const [hash, text = ""] = (await readFile(join(tasks, key), "utf8").catch(() => "")).split("\n");
    return hash === digest(key, text) ? JSON.parse(text) : undefined;
  }

  async function readObject(hash: string): Promise<Buffer | undefined> {
    const bytes = await readFile(join(objects, hash)).catch(() => undefined);
    return bytes && digest(bytes) === hash ? bytes : undefined;
  }

  async function has(key: string): Promise<boolean> {
    const listing = await readListing(key);
    for (const hash of Object.values(listing ?? {})) if (!(await readObject(hash))) return false;
    return listing !== undefined;
  }

  async function read<Value>(ref: Ref<Value>): Promise<Value> {
    const hash = "hash" in ref ? ref.hash : (await readListing(ref.resultOf))?.[ref.part];
    const bytes = hash && (await readObject(hash));
    if (!bytes) throw new InputError(`A result in ${folder} was damaged during the run. Run the same command again.`);
    return deserialize(bytes);
  }

  async function writeObject(value: unknown): Promise<string> {
    const bytes = serialize(value);
    const hash = digest(bytes);
    await writeFileAtomic(join(objects, hash), bytes, { fsync: false });
    return hash;
  }

  async function write(key: string, result: object): Promise<void> {
    const listing: Listing = {};
    for (const [part, value] of Object.entries(result)) listing[part] = await writeObject(value);
    const text = JSON.stringify(listing);
    await writeFileAtomic(join(tasks, key), `${digest(key, text)}\n${text}`, { fsync: false });
  }

  // V8 writes equal arrays in different ways, by how they were built. Parsed JSON is always built in one way.
  const put = async (value: unknown): Promise<{ hash: string }> => ({
    hash: await writeObject(JSON.parse(JSON.stringify(value))),
  });

  return { folder, has, read, write, put };
}
