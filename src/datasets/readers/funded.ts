/** FUNDED's text files: one function each, in sections such as `-----label-----` and `-----code-----`. */

import { type DatasetFile, detached, folderOf, isSource, stemOf } from "../files/file.ts";
import type { Item } from "../item.ts";
import { cwesIn, labelOf, splitOfFolders } from "./conventions.ts";
import { type Claim, claimEach, defined, drop, sourceText } from "./reader.ts";

function section(text: string, name: string): string | undefined {
  const heading = new RegExp(`^-----${name}----- *\n`, "m").exec(text);
  if (!heading) return undefined;
  const rest = text.slice(heading.index + heading[0].length);
  const end = rest.search(/^-----\w+----- *$/m);
  return (end < 0 ? rest : rest.slice(0, end)).trimEnd();
}

async function readFunction(file: DatasetFile): Promise<Item> {
  // The name keeps the original's extension: "name.java$$$0.txt".
  const extension = /\.\w+(?=\$\$\$)/.exec(file.name)?.[0];
  if (extension && !isSource(extension)) return drop("other-language", file.name, extension);
  const text = await sourceText(file);
  if (typeof text !== "string") return text;
  const label = labelOf(section(text, "label"));
  if (label === undefined) return drop("unlabelled", file.name, "no 0 or 1 under -----label-----");
  const code = detached(section(text, "code") ?? "");
  const [cwe, split] = [cwesIn(folderOf(file.name)), splitOfFolders(file.name)];
  return { kind: "sample", sample: defined({ id: stemOf(file.name), code, label, cwe, split }) };
}

export function claimFunded(all: DatasetFile[]): Claim {
  const files = all.filter((file) => /^\s*-----(label|code)-----/.test(file.head));
  return claimEach(files, async function* (file) {
    yield await readFunction(file);
  });
}
