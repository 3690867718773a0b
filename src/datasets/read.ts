/** Reads a dataset: lists its files, lets each reader claim its own, and accounts for the rest. */

import { createHash } from "node:crypto";
import { InputError } from "../base/errors.ts";
import { counted } from "../base/format.ts";
import { baseOf, type DatasetFile, isSource } from "./files/file.ts";
import { type Listing, listFiles } from "./files/list.ts";
import type { DatasetSource, Item } from "./item.ts";
import { readers } from "./readers/index.ts";
import { isManifest } from "./readers/manifests.ts";
import { type Claim, drop, note, someOf, type Unfit } from "./readers/reader.ts";
import { foreignFormatOf } from "./tables/rows.ts";

/** Documents, and the rows that `clean` took out. Named on its own, such a file is read like any other. */
function isCompanion({ name }: DatasetFile): boolean {
  return /^(readme|licen[cs]e|removed\.(jsonl|parquet)$)|\.(md|rst|ipynb|ya?ml)$/i.test(baseOf(name));
}

async function claimFiles(
  { files }: Listing,
  source: DatasetSource,
): Promise<{ claims: Claim[]; left: DatasetFile[] }> {
  const claims: Claim[] = [];
  const taken = new Set<DatasetFile>();
  let open = files.filter((file) => !isCompanion(file) || source.paths.includes(file.path));
  for (const reader of readers) {
    const claim = await reader(open, source.columns ?? {});
    if (claim.files.length === 0) continue;
    claims.push(claim);
    for (const file of claim.files.concat(claim.unread ?? [])) taken.add(file);
    open = open.filter((file) => !taken.has(file));
  }
  return { claims, left: files.filter((file) => !taken.has(file)) };
}

/** Why a file that no reader claimed cannot be read, where more can be said than that its format is unknown. */
function faultOf(file: DatasetFile): string | undefined {
  if (isSource(file.name) || isCompanion(file)) return undefined;
  if (isManifest(file)) return `${file.path} is a manifest without source files. Give the folder that holds both.`;
  return foreignFormatOf(file);
}

function whyNothing(path: string, left: DatasetFile[]): string {
  if (left.length === 0) return `${path} holds no files. Check the path.`;
  if (left.some((file) => isSource(file.name))) {
    return `${path} holds source code with no labels. Add a labels.csv, or sort the files into vulnerable/ and safe/.`;
  }
  return (
    left.map(faultOf).find(Boolean) ??
    `${path} is in no known format. Give a table (CSV, JSON, JSON Lines, Parquet), slices, or labelled source files.`
  );
}

/** Accounts for the files that no reader took. Among labelled source files, one without a label is a lost sample. */
function* leftovers(listing: Listing, claims: Claim[], left: DatasetFile[]): Generator<Item | Unfit> {
  const readsSources = claims.some((claim) => claim.files.some((file) => isSource(file.name)));
  const skipped: string[] = [];
  for (const file of left) {
    const fault = /\.(jsonl?|[ct]sv|parquet)$/i.test(file.name) ? faultOf(file) : undefined;
    if (readsSources && isSource(file.name)) yield drop("unlabelled", file.name, "nothing gives its label");
    else if (fault) yield { kind: "unfit", reason: fault };
    else skipped.push(file.name);
  }
  const names = skipped.concat(listing.ignored);
  if (names.length > 0) yield note(`Skipped ${counted(names.length, "file")} of no dataset format: ${someOf(names)}.`);
  if (listing.links.length > 0) {
    const links = `${counted(listing.links.length, "symbolic link")} (${someOf(listing.links)})`;
    yield note(`Did not follow ${links}. Give a link's target as one more path: NAME=PATH,PATH.`);
  }
}

/** Every sample, pair and program of a dataset in a fixed order, with what could not be read and the choices made. */
export async function* readItems(source: DatasetSource): AsyncGenerator<Item> {
  const listing = await listFiles(source.paths);
  try {
    const { claims, left } = await claimFiles(listing, source);
    // A path that the user named must give something: skipping it would shrink the dataset.
    for (const path of source.paths) {
      const isInside = (file: DatasetFile): boolean =>
        file.path === path || file.path.startsWith(path.replace(/\/?$/, "/"));
      if (!claims.some((claim) => claim.files.some(isInside)))
        throw new InputError(whyNothing(path, left.filter(isInside)));
    }
    const notes = new Set<string>();
    const unfit: string[] = [];
    let hasSamples = false;
    for (const items of [...claims.map((claim) => claim.items()), leftovers(listing, claims, left)]) {
      for await (const item of items) {
        if (item.kind === "unfit") unfit.push(item.reason);
        else if (item.kind !== "note" || !notes.has(item.note)) yield item;
        if (item.kind === "note") notes.add(item.note);
        hasSamples ||= item.kind === "sample" || item.kind === "pair" || item.kind === "program";
      }
    }
    const named = unfit.find((reason) => source.paths.some((path) => reason.startsWith(`${path} `)));
    if (named || (unfit.length > 0 && !hasSamples)) throw new InputError(named ?? unfit[0]);
    for (const reason of unfit.slice(0, 10)) yield note(`Took no samples from one file: ${reason}`);
    if (unfit.length > 10) yield note(`Took no samples from ${counted(unfit.length - 10, "more file")}.`);
  } finally {
    listing.close();
  }
}

/** A hash of the names and content of the files that `readItems` would read, wherever the dataset lies. */
export async function fingerprintSource(source: DatasetSource): Promise<string> {
  const listing = await listFiles(source.paths);
  try {
    const { claims, left } = await claimFiles(listing, source);
    const hash = createHash("sha256");
    for (const file of claims.flatMap((claim) => claim.files)) {
      let size = 0;
      for await (const chunk of file.chunks()) {
        hash.update(chunk);
        size += chunk.length;
      }
      hash.update(`\0${file.name}\0${size}\0`);
    }
    // These are not read, but each is counted as unlabelled.
    for (const { name } of left) if (isSource(name)) hash.update(`${name}\0`);
    return hash.digest().toString("hex", 0, 16);
  } finally {
    listing.close();
  }
}
