/** Source files labelled by their folder (`Vul/`, `No-Vul/`) or by the end of their name (`17_1.c`, `parse_bad.c`). */

import { baseOf, type DatasetFile, folderOf, isOtherSource, isSource } from "../files/file.ts";
import type { Label } from "../sample.ts";
import { cwesIn, folderSplits, julietName, labelOfFolders, labelOfName, originOfCase } from "./conventions.ts";
import { type Claim, claimEach, drop, sampleOfFile } from "./reader.ts";

type Labels = Map<DatasetFile, Label>;

function labelOfSuffix(name: string): Label | undefined {
  const suffix = /(?<!_)[-_]+?((?:no[nt]?[-_])?[a-z]+|-?\d)\.[\w+]+$/i.exec(baseOf(name))?.[1];
  return suffix === undefined || julietName(name) ? undefined : labelOfName(suffix);
}

function labelsBy(rule: (name: string) => Label | undefined, files: DatasetFile[]): Labels {
  const labels: Labels = new Map();
  for (const file of files) {
    const label = rule(file.name);
    if (label !== undefined) labels.set(file, label);
  }
  return labels;
}

function hasBoth(labels: Labels): boolean {
  return new Set(labels.values()).size === 2;
}

/** A rule can fit by chance: `part_1.c` among other parts, or a folder `vuln/` that holds the whole dataset. */
function labelsOf(code: DatasetFile[]): Labels | undefined {
  const isNumbered = code.some(({ name }) => /[-_][2-9]\.[\w+]+$/.test(name));
  const [byFolder, bySuffix] = [labelsBy(labelOfFolders, code), labelsBy(labelOfSuffix, isNumbered ? [] : code)];
  if (hasBoth(bySuffix) && 2 * bySuffix.size > code.length && !(hasBoth(byFolder) && byFolder.size >= bySuffix.size)) {
    return bySuffix;
  }
  if (hasBoth(byFolder)) return byFolder;
  if (code.some(({ name }) => julietName(name))) return undefined;
  return [byFolder, bySuffix].find((labels) => labels.size === code.length);
}

export function claimTree(all: DatasetFile[]): Claim | undefined {
  const labels = labelsOf(all.filter(({ name }) => isSource(name)));
  if (!labels?.size) return undefined;
  const foreign = all.filter(
    ({ name }) => isOtherSource(name) && (labelOfFolders(name) ?? labelOfSuffix(name)) !== undefined,
  );
  const splitOf = folderSplits([...labels.keys()]);
  return claimEach([...labels.keys(), ...foreign], async function* (file) {
    const { name } = file;
    const label = labels.get(file);
    const origin = julietName(name) ? originOfCase([name], name) : { cwe: cwesIn(folderOf(name)) };
    if (label === undefined) yield drop("other-language", name, "not a C or C++ file");
    else yield await sampleOfFile(file, label, { ...origin, split: splitOf(name) });
  });
}
