/** Source files labelled by their folder (`Vul/`, `No-Vul/`) or by the end of their name (`17_1.c`, `parse_bad.c`). */

import { baseOf, type DatasetFile, folderOf, isSource } from "../files/file.ts";
import type { Label } from "../sample.ts";
import { cwesIn, julietName, labelOfFolders, labelOfName, originOfCase, splitOfFolders } from "./conventions.ts";
import { type Claim, drop, sampleOfFile } from "./reader.ts";

export function isOtherSource(name: string): boolean {
  return /\.(java|py|php|js|ts|cs|go|rs|rb|swift|kt|scala|sol|pl|m)$/i.test(name);
}

function labelOfSuffix(name: string): Label | undefined {
  const suffix = /[-_]((?:non?[-_]?|not[-_]?)?[a-z]+|[01])\.[\w+]+$/i.exec(baseOf(name))?.[1];
  return suffix === undefined || julietName(name) ? undefined : labelOfName(suffix);
}

/** Those of `files` that a rule labels. A rule that fits only a minority fits by chance, as `part_1.c` does. */
function labelledBy(rule: (name: string) => Label | undefined, files: DatasetFile[]): [DatasetFile, Label][] {
  const labelled = files.flatMap((file): [DatasetFile, Label][] => {
    const label = rule(file.name);
    return label === undefined ? [] : [[file, label]];
  });
  const hasBothLabels = new Set(labelled.map(([, label]) => label)).size === 2;
  return 2 * labelled.length > files.length || (hasBothLabels && rule === labelOfFolders) ? labelled : [];
}

export function claimTree(all: DatasetFile[]): Claim {
  const code = all.filter(({ name }) => isSource(name) || isOtherSource(name));
  const [byFolder, bySuffix] = [labelledBy(labelOfFolders, code), labelledBy(labelOfSuffix, code)];
  // Folders 0/ and 1/ may be shards, and a suffix _1 a running number; the rule that labels more files is the real one.
  const labelled = bySuffix.length > byFolder.length ? bySuffix : byFolder;
  const hasSplits = labelled.some(([{ name }]) => splitOfFolders(name) === "train");
  return {
    files: labelled.map(([file]) => file),
    async *items() {
      for (const [file, label] of labelled) {
        const { name } = file;
        const origin = julietName(name) ? originOfCase([name], name) : { cwe: cwesIn(folderOf(name)) };
        if (isOtherSource(name)) yield drop("other-language", name, "not a C or C++ file");
        else yield await sampleOfFile(file, label, { ...origin, split: hasSplits ? splitOfFolders(name) : undefined });
      }
    },
  };
}
