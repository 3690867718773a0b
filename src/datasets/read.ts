/** Reads a dataset: lists its files, lets each reader claim its own, and accounts for the rest. */

import { createHash } from "node:crypto";
import { InputError } from "../base/errors.ts";
import { counted } from "../base/format.ts";
import { baseOf, type DatasetFile, isSource } from "./files/file.ts";
import { type Listing, listFiles } from "./files/list.ts";
import type { DatasetSource, Item } from "./item.ts";
import { labelOfFile, splitOfFile } from "./readers/conventions.ts";
import { readers } from "./readers/index.ts";
import { isManifest } from "./readers/manifests.ts";
import { type Claim, drop, note, someOf, type Unfit } from "./readers/reader.ts";
import { foreignFormatOf } from "./tables/rows.ts";

interface Plan {
  claims: Claim[];
  /** The files that no reader took. */
  left: DatasetFile[];
}

const mostUnfitNotes = 10;

/** Documents, and the rows that `clean` took out. Named on its own, such a file is read like any other. */
function isCompanion({ name }: DatasetFile): boolean {
  return /^((readme|licen[cs]e)(\.txt)?|removed\.(jsonl|parquet))$|\.(md|rst|ipynb|ya?ml)$/i.test(baseOf(name));
}

async function planOf({ files }: Listing, { paths, columns = {} }: DatasetSource): Promise<Plan> {
  const claims: Claim[] = [];
  const taken = new Set<DatasetFile>();
  let open = files.filter((file) => !isCompanion(file) || paths.includes(file.path));
  for (const reader of readers) {
    const claim = await reader(open, columns);
    if (!claim?.files.length) continue;
    claims.push(claim);
    for (const file of claim.files.concat(claim.unread ?? [])) taken.add(file);
    open = open.filter((file) => !taken.has(file));
  }
  return { claims, left: files.filter((file) => !taken.has(file)) };
}

/** Why an unclaimed file cannot be read, where more can be said than that its format is unknown. */
function faultOf(file: DatasetFile): string | undefined {
  if (isSource(file.name) || isCompanion(file)) return undefined;
  if (isManifest(file)) return `${file.path} is a manifest without source files. Give the folder that holds both.`;
  return foreignFormatOf(file);
}

function whyNothing(path: string, files: DatasetFile[]): string {
  if (files.length === 0) return `${path} holds no files. Check the path.`;
  if (files.some((file) => isSource(file.name))) {
    return `${path} holds source code with no labels. Add a labels.csv, or sort the files into vulnerable/ and safe/.`;
  }
  return (
    files.map(faultOf).find(Boolean) ??
    `${path} is in no known format. Give a table (CSV, JSON, JSON Lines, Parquet), slices, or labelled source files.`
  );
}

/** Stops where going on would shrink the dataset: at a path that gives nothing, or an unreadable split or class. */
function checkPlan({ claims, left }: Plan, paths: string[]): void {
  for (const path of paths) {
    const folder = path.replace(/\/?$/, "/");
    const isInside = (file: DatasetFile): boolean => file.path === path || file.path.startsWith(folder);
    if (claims.some((claim) => claim.files.some(isInside))) continue;
    throw new InputError(whyNothing(path, left.filter(isInside)));
  }
  for (const file of left.filter(isNamedAsTable)) {
    const fault = /\S/.test(file.head) && foreignFormatOf(file);
    if (fault && (splitOfFile(file.name) ?? labelOfFile(file.name)) !== undefined) throw new InputError(fault);
  }
}

function isNamedAsTable({ name }: DatasetFile): boolean {
  return /\.(jsonl?|ndjson|[ct]sv|parquet)$/i.test(name);
}

/** Accounts for the files that no reader took. Among labelled source files, one without a label is a lost sample. */
function* leftovers({ ignored, links }: Listing, { claims, left }: Plan): Generator<Item | Unfit> {
  const readsSources = claims.some((claim) => claim.files.some((file) => isSource(file.name)));
  const skipped: string[] = [];
  for (const file of left) {
    const reason = isNamedAsTable(file) ? faultOf(file) : undefined;
    if (readsSources && isSource(file.name)) yield drop("unlabelled", file.name, "nothing gives its label");
    else if (reason) yield { kind: "unfit", file, reason };
    else skipped.push(file.name);
  }
  const names = skipped.concat(ignored);
  if (names.length > 0) yield note(`Skipped ${counted(names.length, "other file")}: ${someOf(names)}.`);
  if (links.length > 0) {
    const count = counted(links.length, "symbolic link");
    yield note(`Did not follow ${count}: ${someOf(links)}. To read a link's target, add it as NAME=PATH,PATH.`);
  }
}

/** Says each note once. A file without samples is an error if the user named it or no other has any, else a note. */
async function* settled(
  parts: (Iterable<Item | Unfit> | AsyncIterable<Item | Unfit>)[],
  paths: string[],
): AsyncGenerator<Item> {
  const notes = new Set<string>();
  const reasons: string[] = [];
  let hasSamples = false;
  for (const items of parts) {
    for await (const item of items) {
      if (item.kind === "unfit") {
        if (paths.includes(item.file.path)) throw new InputError(item.reason);
        reasons.push(item.reason);
      } else if (item.kind === "note") {
        if (!notes.has(item.note)) yield item;
        notes.add(item.note);
      } else {
        hasSamples ||= item.kind !== "drop";
        yield item;
      }
    }
  }
  if (reasons.length > 0 && !hasSamples) throw new InputError(reasons[0]);
  for (const reason of reasons.slice(0, mostUnfitNotes)) yield note(`No samples from a file: ${reason}`);
  const more = reasons.length - mostUnfitNotes;
  if (more > 0) yield note(`No samples from ${counted(more, "more file")}.`);
}

/** Every sample, pair and program of a dataset in a fixed order, with what could not be read and the choices made. */
export async function* readItems(source: DatasetSource): AsyncGenerator<Item> {
  const listing = await listFiles(source.paths);
  try {
    const plan = await planOf(listing, source);
    checkPlan(plan, source.paths);
    yield* settled([...plan.claims.map((claim) => claim.items()), leftovers(listing, plan)], source.paths);
  } finally {
    listing.close();
  }
}

/** A hash of the names and content of the files that `readItems` would read, wherever the dataset lies. */
export async function fingerprintSource(source: DatasetSource): Promise<string> {
  const listing = await listFiles(source.paths);
  try {
    const plan = await planOf(listing, source);
    checkPlan(plan, source.paths);
    const hash = createHash("sha256");
    for (const file of plan.claims.flatMap((claim) => claim.files)) {
      let size = 0;
      for await (const chunk of file.chunks()) {
        hash.update(chunk);
        size += chunk.length;
      }
      hash.update(`\0${file.name}\0${size}\0`);
    }
    // These are not read, but each is counted as unlabelled.
    for (const { name } of plan.left) if (isSource(name)) hash.update(`${name}\0`);
    return hash.digest().toString("hex", 0, 16);
  } finally {
    listing.close();
  }
}
