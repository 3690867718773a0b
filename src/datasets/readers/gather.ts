/** Groups source files into SARD test cases: by folder, by Juliet's names, and as manifests list them. */

import { distinct, groupBy } from "../../base/collections.ts";
import { counted } from "../../base/format.ts";
import { type DatasetFile, folderOf } from "../files/file.ts";
import type { Item } from "../item.ts";
import { julietName } from "./conventions.ts";
import { type Locator, leadsOutside, locatorOf } from "./locate.ts";
import type { ListedCase, Manifest } from "./manifests.ts";
import { drop, note, someOf } from "./reader.ts";

export interface TestCase {
  id: string;
  files: DatasetFile[];
  listed?: ListedCase;
  flaws?: Record<string, number[]>;
}

/** The test case of each file. */
type Owners = Map<DatasetFile, TestCase>;

/** SARD keeps case 108219 in "000/108/219/" or in "108219-v1.0.0/". */
export function sardFolder(name: string): { folder: string; number: string } | undefined {
  const match = /^(?:.*?\/)??(?:(\d{3})\/(\d{3})\/(\d{3})|(\d+)-v\d+\.\d+\.\d+)\//.exec(name);
  return match ? { folder: match[0], number: String(Number(match.slice(1).join(""))) } : undefined;
}

/** Where a file's name puts it. Files of one key are one test case. */
function placeOf({ name }: DatasetFile): { key: string; id: string } {
  const sard = sardFolder(name);
  if (sard) return { key: sard.folder, id: sard.number };
  const id = julietName(name)?.testCase;
  return id === undefined ? { key: name, id: name } : { key: folderOf(name) + id, id };
}

/** Gives a listed case its files and flaw lines. False if none of its files is there. */
function applyListing(listed: ListedCase, folder: string, locate: Locator, owners: Owners): boolean {
  // A file of the same name in another case's folder is another version, with other line numbers.
  const accepts = (file: DatasetFile): boolean =>
    !owners.get(file)?.listed &&
    (listed.id === undefined || (sardFolder(file.name)?.number ?? listed.id) === listed.id);
  const found = [...listed.files].flatMap(([path, lines]) => {
    const file = locate(path, folder, accepts);
    return file ? [{ file, lines }] : [];
  });
  if (found.length === 0) return false;
  const flawed = found.filter(({ lines }) => lines.length > 0);
  const { file: main } = flawed[0] ?? found[0];
  const testCase = owners.get(main) ?? { id: placeOf(main).id, files: [] };
  testCase.id = listed.id ?? testCase.id;
  testCase.listed = listed;
  for (const { file } of found) {
    if (owners.has(file)) continue;
    owners.set(file, testCase);
    testCase.files.push(file);
  }
  // If the flaw has no line, or its file is missing, no function can be called safe for lacking it.
  if (listed.isFlawed && flawed.length === 0) return true;
  testCase.flaws ??= {};
  for (const { file, lines } of flawed) {
    testCase.flaws[file.name] = distinct([...(testCase.flaws[file.name] ?? []), ...lines]).sort((a, b) => a - b);
  }
  return true;
}

function* applyManifests(manifests: Manifest[], locate: Locator, owners: Owners): Generator<Item> {
  const absent: string[] = [];
  for (const { file, cases, fault } of manifests) {
    const folder = folderOf(file.name);
    if (fault) yield note(`${file.name} is malformed (${fault}). Took from it the test cases that could be read.`);
    for (const listed of cases) {
      const paths = [...listed.files.keys()];
      for (const path of paths) {
        if (leadsOutside(path, folder)) yield drop("bad-row", file.name, `"${path}" leads outside the dataset`);
      }
      if (!applyListing(listed, folder, locate, owners)) absent.push(listed.id ?? paths[0]);
    }
  }
  if (absent.length > 0)
    yield note(`Found no file for ${counted(absent.length, "listed test case")}: ${someOf(absent)}.`);
}

/** `placed` files form cases by their names alone. A manifest may add any of `sources`. */
export function gather(
  placed: DatasetFile[],
  sources: DatasetFile[],
  manifests: Manifest[],
): { cases: TestCase[]; remarks: Item[] } {
  const owners: Owners = new Map();
  for (const files of groupBy(placed, (file) => placeOf(file).key).values()) {
    const testCase = { id: placeOf(files[0]).id, files };
    for (const file of files) owners.set(file, testCase);
  }
  const remarks = manifests.length > 0 ? [...applyManifests(manifests, locatorOf(sources), owners)] : [];
  return { cases: distinct(owners.values()), remarks };
}
