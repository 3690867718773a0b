/** SARD and Juliet: source files grouped into test cases, with their flaw lines where a manifest gives them. */

import { distinct, groupBy } from "../../base/collections.ts";
import { counted } from "../../base/format.ts";
import { baseOf, type DatasetFile, folderOf, isSource } from "../files/file.ts";
import type { Item } from "../item.ts";
import { julietName, originOfCase } from "./conventions.ts";
import { leadsOutside, locatorOf } from "./locate.ts";
import { isManifest, type ListedCase, type Manifest, readManifest } from "./manifests.ts";
import { type Claim, defined, drop, note, someOf, sourceText } from "./reader.ts";

interface TestCase {
  id: string;
  files: DatasetFile[];
  listed?: ListedCase;
  flaws?: Record<string, number[]>;
}

/** SARD keeps case 108219 in "000/108/219/" or in "108219-v1.0.0/". */
function sardFolder(name: string): { folder: string; number: string } | undefined {
  const match = /^(?:.*?\/)??(?:(\d{3})\/(\d{3})\/(\d{3})|(\d+)-v\d+\.\d+\.\d+)\//.exec(name);
  return match ? { folder: match[0], number: String(Number(match.slice(1).join(""))) } : undefined;
}

/** Where a file's name or place puts it. Files of one key are one test case. */
function placeOf({ name }: DatasetFile): { key: string; id: string } | undefined {
  const sard = sardFolder(name);
  if (sard) return { key: sard.folder, id: sard.number };
  const id = julietName(name)?.testCase;
  return id === undefined ? undefined : { key: folderOf(name) + id, id };
}

/** The code that Juliet repeats beside every case, and its generated drivers. */
function isSupport({ name }: DatasetFile, juliet: ReadonlySet<string>): boolean {
  const base = baseOf(name);
  if (/^std_(testcase|thread)/.test(base) || name.includes("testcasesupport/")) return true;
  return /^(io\.c|main(_linux)?\.cpp|testcases\.h)$/.test(base) && juliet.has(folderOf(name));
}

function splitSupport(all: DatasetFile[]): { sources: DatasetFile[]; support: DatasetFile[] } {
  const code = all.filter((file) => isSource(file.name));
  const marked = code.filter(({ name }) => /^(CWE\d+_|std_testcase)/.test(baseOf(name)));
  const juliet = new Set(marked.map(({ name }) => folderOf(name)));
  const parts = groupBy(code, (file) => isSupport(file, juliet));
  return { sources: parts.get(false) ?? [], support: parts.get(true) ?? [] };
}

/** Gathers test cases by place, then lets each manifest add its files and flaw lines. */
function gather(
  placed: DatasetFile[],
  sources: DatasetFile[],
  manifests: Manifest[],
): { cases: TestCase[]; remarks: Item[] } {
  const cases: TestCase[] = [];
  const owners = new Map<DatasetFile, TestCase>();
  for (const files of groupBy(placed, (file) => placeOf(file)?.key ?? file.name).values()) {
    cases.push({ id: placeOf(files[0])?.id ?? files[0].name, files });
    for (const file of files) owners.set(file, cases[cases.length - 1]);
  }
  const remarks: Item[] = [];
  const locate = locatorOf(manifests.length > 0 ? sources : []);
  const absent: string[] = [];
  for (const manifest of manifests) {
    const { name } = manifest.file;
    if (manifest.fault)
      remarks.push(note(`${name} is malformed (${manifest.fault}); read the cases that it could give.`));
    for (const listed of manifest.cases) {
      const accepts = (file: DatasetFile): boolean =>
        !owners.get(file)?.listed &&
        (listed.id === undefined || (sardFolder(file.name)?.number ?? listed.id) === listed.id);
      const found = [...listed.files].flatMap(([path, lines]) => {
        if (leadsOutside(path, folderOf(name)))
          remarks.push(drop("bad-row", name, `"${path}" leads outside the dataset`));
        const file = locate(path, folderOf(name), accepts);
        return file ? [{ file, lines }] : [];
      });
      if (found.length === 0) {
        absent.push(listed.id ?? [...listed.files.keys()][0]);
        continue;
      }
      const main = (found.find(({ lines }) => lines.length > 0) ?? found[0]).file;
      let testCase = owners.get(main);
      if (!testCase) {
        testCase = { id: listed.id ?? placeOf(main)?.id ?? main.name, files: [] };
        cases.push(testCase);
      }
      applyListing(testCase, listed, found, owners);
    }
  }
  if (absent.length > 0)
    remarks.push(note(`Found no file for ${counted(absent.length, "listed test case")}: ${someOf(absent)}.`));
  return { cases, remarks };
}

function applyListing(
  testCase: TestCase,
  listed: ListedCase,
  found: { file: DatasetFile; lines: number[] }[],
  owners: Map<DatasetFile, TestCase>,
): void {
  testCase.listed = listed;
  testCase.id = listed.id ?? testCase.id;
  for (const { file } of found) {
    if (owners.has(file)) continue;
    owners.set(file, testCase);
    testCase.files.push(file);
  }
  const flawed = found.filter(({ lines }) => lines.length > 0);
  // With a flaw that has no line, or whose file is missing, no function can be called safe for lacking one.
  if (listed.isFlawed && flawed.length === 0) return;
  testCase.flaws ??= {};
  for (const { file, lines } of flawed) {
    testCase.flaws[file.name] = distinct([...(testCase.flaws[file.name] ?? []), ...lines]).sort((a, b) => a - b);
  }
}

async function readCase({ id, files, listed, flaws }: TestCase): Promise<Item> {
  const texts = [];
  for (const file of files) {
    const text = await sourceText(file);
    if (typeof text !== "string") return text;
    texts.push({ path: file.name, text });
  }
  const origin = originOfCase(
    files.map((file) => file.name),
    /^\d+$/.test(id) ? `SARD-${id}` : id,
  );
  const cwe = listed?.cwe.length ? distinct(listed.cwe) : origin.cwe;
  return defined({ kind: "program", id, files: texts, flaws, provenance: defined({ ...origin, cwe, part: "SARD" }) });
}

async function claim(all: DatasetFile[], belongs: (file: DatasetFile) => boolean): Promise<Claim> {
  const { sources, support } = splitSupport(all);
  const manifestFiles = sources.length > 0 ? all.filter(isManifest) : [];
  const manifests: Manifest[] = [];
  for (const file of manifestFiles) manifests.push(await readManifest(file));
  const isJuliet = (file: DatasetFile): boolean => manifests.length > 0 && julietName(file.name) !== undefined;
  const { cases, remarks } = gather(
    sources.filter((file) => belongs(file) || isJuliet(file)),
    sources,
    manifests,
  );
  if (cases.length === 0 && manifests.length === 0) return { files: [], async *items() {} };
  return {
    files: [...manifestFiles, ...cases.flatMap((testCase) => testCase.files)],
    unread: support,
    async *items() {
      yield* remarks;
      if (support.length > 0)
        yield note(`Left out ${counted(support.length, "support file")}, such as ${baseOf(support[0].name)}.`);
      const unlisted = cases.filter((testCase) => !testCase.flaws).length;
      if (unlisted > 0)
        yield note(
          `No manifest gives flaw lines for ${counted(unlisted, "test case")}; function names decide their labels.`,
        );
      for (const testCase of cases) yield await readCase(testCase);
    },
  };
}

/** Cases that a manifest lists or that lie in SARD's numbered folders. */
export function claimSard(all: DatasetFile[]): Promise<Claim> {
  return claim(all, (file) => sardFolder(file.name) !== undefined);
}

/** Cases known only by Juliet's file names. */
export function claimJuliet(all: DatasetFile[]): Promise<Claim> {
  return claim(all, (file) => julietName(file.name) !== undefined);
}
