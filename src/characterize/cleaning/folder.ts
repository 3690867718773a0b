/** The output folder of `clean`. A hidden list of digests tells the files that it wrote from anyone else's. */

import { createHash } from "node:crypto";
import { createReadStream, existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { appendFile, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../base/errors.ts";
import { holds } from "../../base/paths.ts";

const ledgerName = ".vulnassay-clean";
const stagingName = ".vulnassay-partial";
const remedy = "Give --out a new or empty folder.";

/** File name → what writes that file at a path. */
export type Writers = Map<string, (path: string) => Promise<void>>;

async function ledgerLine(folder: string, name: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(join(folder, name)), hash);
  return `${hash.digest("hex")}  ${name}\n`;
}

/** The files in the folder that an earlier run wrote and nobody has changed since. */
async function ownFiles(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  if (!statSync(folder).isDirectory()) throw new InputError(`${folder} is a file. ${remedy}`);
  const names = readdirSync(folder);
  if (names.length === 0) return [];
  if (!names.includes(ledgerName)) throw new InputError(`${folder} holds files that clean did not write. ${remedy}`);
  const ledger = await readFile(join(folder, ledgerName), "utf8");
  const own: string[] = [];
  for (const name of names) {
    const isListed = ledger.includes(`  ${name}\n`) && lstatSync(join(folder, name)).isFile();
    if (isListed && ledger.includes(await ledgerLine(folder, name))) own.push(name);
  }
  return own;
}

/** Refuses a folder that overlaps the input, or in which one of `names` would replace someone else's file. */
export async function checkFolder(folder: string, inputs: readonly string[], names: string[]): Promise<string[]> {
  for (const input of inputs) {
    if (holds(input, folder) || holds(folder, input)) {
      throw new InputError(`${folder} overlaps the input ${input}, which clean never changes. Give another --out.`);
    }
  }
  const own = await ownFiles(folder);
  const present = existsSync(folder) ? readdirSync(folder) : [];
  const foreign = names.find((name) => present.includes(name) && !own.includes(name));
  if (foreign) throw new InputError(`${join(folder, foreign)} is not as clean wrote it, and would be lost. ${remedy}`);
  return own;
}

/** Replaces an earlier run's files only once all the new ones are written. */
export async function writeFolder(folder: string, inputs: readonly string[], writers: Writers): Promise<void> {
  const names = [...writers.keys()];
  const earlier = await checkFolder(folder, inputs, names);
  const [ledger, staging] = [join(folder, ledgerName), join(folder, stagingName)];
  await mkdir(folder, { recursive: true });
  await appendFile(ledger, "");
  await mkdir(staging, { recursive: true });
  try {
    let lines = "";
    for (const [name, write] of writers) {
      await write(join(staging, name));
      lines += await ledgerLine(staging, name);
    }
    // Until the swap is over the ledger lists both runs' files, so that an interrupted run can be repeated.
    await appendFile(ledger, lines);
    for (const name of earlier) await rm(join(folder, name));
    for (const name of names) await rename(join(staging, name), join(folder, name));
    await writeFile(ledger, lines);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
