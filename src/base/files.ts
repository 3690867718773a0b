import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError, messageOf } from "./errors.ts";

/** The file appears whole or not at all, in a folder that is made if need be. */
export async function saveFile(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, Buffer.from(content), { fsync: false });
  } catch (error) {
    throw new InputError(`Cannot write ${path} (${messageOf(error)}). Check the folder and its free space.`);
  }
}
