/** SARD and Juliet: whole programs, with their flaw lines where a manifest gives them. */

import { distinct, groupBy } from "../../base/collections.ts";
import { counted } from "../../base/format.ts";
import type { SourceFile } from "../../code/syntax.ts";
import { baseOf, type DatasetFile, folderOf, isSource } from "../files/file.ts";
import type { Item } from "../item.ts";
import type { SplitName } from "../sample.ts";
import { folderSplits, julietName, originOfCase } from "./conventions.ts";
import { gather, sardFolder, type TestCase } from "./gather.ts";
import { isManifest, type Manifest, readManifest } from "./manifests.ts";
import { type Claim, defined, note, sourceText } from "./reader.ts";

/** Sets apart the code that Juliet repeats beside every case, and its generated drivers. */
function partSupport(all: DatasetFile[]): { sources: DatasetFile[]; support: DatasetFile[] } {
  const code = all.filter((file) => isSource(file.name));
  const marked = code.filter(({ name }) => /^(CWE\d+_|std_testcase)/.test(baseOf(name)));
  const julietFolders = new Set(marked.map(({ name }) => folderOf(name)));
  const parts = groupBy(code, ({ name }) => {
    const base = baseOf(name);
    if (/^std_(testcase|thread)/.test(base) || name.includes("testcasesupport/")) return true;
    return /^(io\.c|main(_linux)?\.cpp|testcases\.h)$/.test(base) && julietFolders.has(folderOf(name));
  });
  return { sources: parts.get(false) ?? [], support: parts.get(true) ?? [] };
}

async function readCase({ id, files, listed, flaws }: TestCase, split: SplitName | undefined): Promise<Item> {
  const texts: SourceFile[] = [];
  for (const file of files) {
    const text = await sourceText(file);
    if (typeof text !== "string") return text;
    texts.push({ path: file.name, text });
  }
  const names = files.map((file) => file.name);
  const origin = originOfCase(names, /^\d+$/.test(id) ? `SARD-${id}` : id);
  const cwe = listed?.cwe.length ? distinct(listed.cwe) : origin.cwe;
  const provenance = defined({ ...origin, cwe, split, part: "SARD" });
  return defined({ kind: "program", id, files: texts, flaws, provenance });
}

async function* readCases(cases: TestCase[], remarks: Item[], support: DatasetFile[]): AsyncGenerator<Item> {
  yield* remarks;
  if (support.length > 0) {
    yield note(`Left out ${counted(support.length, "support file")}, such as ${baseOf(support[0].name)}.`);
  }
  const unlisted = cases.filter((testCase) => !testCase.flaws).length;
  if (unlisted > 0) {
    yield note(
      `No manifest gives flaw lines for ${counted(unlisted, "test case")}; function names decide their labels.`,
    );
  }
  const splitOf = folderSplits(cases.map(({ files }) => files[0]));
  for (const testCase of cases) yield await readCase(testCase, splitOf(testCase.files[0].name));
}

/** The cases that a manifest lists, and those of the files that `isPlaced` accepts. */
async function claimCases(all: DatasetFile[], isPlaced: (name: string) => unknown): Promise<Claim | undefined> {
  const manifestFiles = all.filter(isManifest);
  if (!all.some(({ name }) => isSource(name) && (manifestFiles.length > 0 || isPlaced(name)))) return undefined;
  const manifests: Manifest[] = [];
  for (const file of manifestFiles) manifests.push(await readManifest(file));
  const { sources, support } = partSupport(all);
  const placed = sources.filter(({ name }) => isPlaced(name) || (manifests.length > 0 && julietName(name)));
  const { cases, remarks } = gather(placed, sources, manifests);
  const files = [...manifestFiles, ...cases.flatMap((testCase) => testCase.files)];
  return { files, unread: support, items: () => readCases(cases, remarks, support) };
}

export function claimSard(all: DatasetFile[]): Promise<Claim | undefined> {
  return claimCases(all, sardFolder);
}

export function claimJuliet(all: DatasetFile[]): Promise<Claim | undefined> {
  return claimCases(all, julietName);
}

/** Files of any name, if most of the first few define both a `bad` and a `good` function in Juliet's manner. */
export async function claimBadAndGood(all: DatasetFile[]): Promise<Claim | undefined> {
  const first = all.filter(({ name }) => isSource(name) && !/\.h\w*$/.test(name)).slice(0, 20);
  const heads = [/^\w[\w *]*[ *_]bad\w*\s*\(/m, /^\w[\w *]*[ *_]good\w*\s*\(/m];
  let fitting = 0;
  for (const file of first) {
    const text = await sourceText(file);
    if (typeof text === "string" && heads.every((head) => head.test(text))) fitting++;
  }
  return 2 * fitting > first.length ? claimCases(all, isSource) : undefined;
}
