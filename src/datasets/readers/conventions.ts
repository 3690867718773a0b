/** What words and file names say about a sample: its label, split, CWE, CVE and Juliet family. */

import { distinct } from "../../base/collections.ts";
import { baseOf, type DatasetFile, folderOf, stemOf } from "../files/file.ts";
import type { Label, Provenance, SplitName } from "../sample.ts";
import { keyOf } from "../tables/names.ts";
import { defined } from "./reader.ts";

const flawed = "vul|vuln|vulnerable|vulnerability|vulnerabilities|buggy|bug|defective|defect|flawed";
const vulnerableWord = new RegExp(`^(${flawed}|bad|unsafe|insecure|notsafe|positive|pos|true|yes|t|y)s?$`);
const safeWord = new RegExp(
  `^((no|non|not|un|in)(${flawed})|safe|good|benign|clean|secure|patched|fixed|neutral|negative|neg|false|no|f|n)s?$`,
);

/** 0 and 1, false and true, and words such as "vulnerable" or "safe". Anything else, −1 included, is no label. */
export function labelOf(value: unknown): Label | undefined {
  if (value === 0 || value === false) return 0;
  if (value === 1 || value === true) return 1;
  if (typeof value !== "string" || value.length > 40) return undefined;
  const number = /^\s*\+?([01])([.,]0+)?(e[-+]?0+)?\s*$/i.exec(value);
  if (number) return number[1] === "1" ? 1 : 0;
  const word = keyOf(value);
  if (vulnerableWord.test(word)) return 1;
  return safeWord.test(word) ? 0 : undefined;
}

/** The label that a whole file or folder name states, such as "No-Vul" or "vulnerable_functions". */
export function labelOfName(name: string): Label | undefined {
  const word = name.replace(/[-_ ](functions|funcs|samples|code|files|data)$/i, "");
  return /^[a-z]{1,2}$/i.test(word) ? undefined : labelOf(word);
}

/** The label of the innermost folder that states one. */
export function labelOfFolders(name: string): Label | undefined {
  return folderOf(name)
    .split("/")
    .map(labelOfName)
    .findLast((label) => label !== undefined);
}

/** The label of a file of many samples, such as "vulnerables.json" or "safe/part-1.csv". */
export function labelOfFile(name: string): Label | undefined {
  const stem = stemOf(baseOf(name));
  // "0.json" and "1.json" are more often shards.
  return (/^\d/.test(stem) ? undefined : labelOfName(stem)) ?? labelOfFolders(name);
}

export function splitOf(word: string): SplitName | undefined {
  const key = keyOf(word).replace(/(set|data)$/, "");
  if (/^train(ing)?$/.test(key)) return "train";
  if (/^(validation|validate|valid|val|dev)$/.test(key)) return "validation";
  return /^test(ing)?$/.test(key) ? "test" : undefined;
}

/** The split of the outermost folder that names one. Hive-style names such as "split=train" count. */
export function splitOfFolders(name: string): SplitName | undefined {
  return folderOf(name).split(/[/=]/).map(splitOf).find(Boolean);
}

/** Splits by folder for source files. Projects have folders named test and dev, so one must be named train. */
export function folderSplits(files: readonly DatasetFile[]): (name: string) => SplitName | undefined {
  const isSplit = files.some(({ name }) => /train/i.test(name) && splitOfFolders(name) === "train");
  return isSplit ? splitOfFolders : () => undefined;
}

/** The split of a file of many samples, such as "primevul_valid.jsonl" or "train/part-1.csv". */
export function splitOfFile(name: string): SplitName | undefined {
  const splits = distinct(
    stemOf(baseOf(name))
      .split(/[^a-z]+/i)
      .flatMap((word) => splitOf(word) ?? []),
  );
  return splits.length === 1 ? splits[0] : splitOfFolders(name);
}

/** The CWEs that a text names, as "CWE-787". */
export function cwesIn(text: string): string[] | undefined {
  const found = Array.from(text.matchAll(/CWE[-_ :]*0*(\d+)/gi), (match) => `CWE-${match[1]}`);
  return found.length > 0 ? distinct(found) : undefined;
}

export function cveIn(text: string): string | undefined {
  const match = /CVE[-_](\d{4})[-_](\d{4,})/i.exec(text);
  return match ? `CVE-${match[1]}-${match[2]}` : undefined;
}

/** "CWE121_Overflow__char_cpy_54b.c" is a file of the test case "…_cpy_54", in the family "…_cpy". */
export function julietName(name: string): { testCase: string; family: string } | undefined {
  const match = /^((CWE\d+_\w+?)_\d\d)(?:[a-z]|_bad|_good\w*)?\.\w+$/.exec(baseOf(name));
  return match ? { testCase: match[1], family: match[2] } : undefined;
}

/** A Juliet test case belongs with its whole family, whose members differ only in their flow variant. */
export function originOfCase(fileNames: readonly string[], group: string): Provenance {
  const family = fileNames.map(julietName).find(Boolean)?.family;
  return defined({ group: family ?? group, cwe: family ? cwesIn(family)?.slice(0, 1) : undefined });
}
