/** SySeVR's NVD functions, one a file: `CVE_2014_3184_VULN_name.c`, and its fix with `PATCHED`. */

import { groupBy } from "../../base/collections.ts";
import { baseOf, type DatasetFile, isSource } from "../files/file.ts";
import type { Item } from "../item.ts";
import type { Provenance } from "../sample.ts";
import { cveIn, splitOfFolders } from "./conventions.ts";
import { type Claim, defined, sampleOfFile, sourceText } from "./reader.ts";

const namePattern = /CVE[-_]\d{4}[-_]\d+.*?_(VULN|PATCHED)_(.*)\.\w+$/;

function partsOf(file: DatasetFile): { key: string; isFix: boolean } {
  const [, state, name] = namePattern.exec(baseOf(file.name)) ?? [];
  return { key: `${cveIn(baseOf(file.name))}/${name}`, isFix: state === "PATCHED" };
}

function provenanceOf({ name }: DatasetFile): Provenance {
  return defined({ cve: cveIn(baseOf(name)), part: "NVD", split: splitOfFolders(name) });
}

/** The versions of one function for one CVE. */
async function* readVersions(id: string, files: DatasetFile[]): AsyncGenerator<Item> {
  const [flawed, fixed] = [false, true].map((isFix) => files.find((file) => partsOf(file).isFix === isFix));
  let single = files;
  if (flawed && fixed) {
    const [before, after] = [await sourceText(flawed), await sourceText(fixed)];
    if (typeof before === "string" && typeof after === "string") {
      const ids = { before: flawed.name, after: fixed.name };
      yield { kind: "pair", id, ids, before, after, provenance: provenanceOf(flawed) };
      single = files.filter((file) => file !== flawed && file !== fixed);
    }
  }
  for (const file of single) yield await sampleOfFile(file, partsOf(file).isFix ? 0 : 1, provenanceOf(file));
}

export function claimNvd(all: DatasetFile[]): Claim {
  const files = all.filter((file) => isSource(file.name) && namePattern.test(baseOf(file.name)));
  return {
    files,
    async *items() {
      for (const [id, versions] of groupBy(files, (file) => partsOf(file).key)) yield* readVersions(id, versions);
    },
  };
}
