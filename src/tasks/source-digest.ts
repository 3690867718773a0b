/** The hash of the code that a module can reach, so that a changed program never reuses an old result. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { digest } from "../base/hash.ts";
import { builtModule, dataFolder } from "../base/paths.ts";

// The compiler's output spells each of these in one way.
const reference = /\b(from |import[ (]|resolve\(|builtModule\()"([^"\s]+)"/g;
const packageName = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;

const digests = new Map<string, string>();

export function sourceDigest(module: string): string {
  let known = digests.get(module);
  if (!known) {
    // A set visits what is added to it on the way.
    const files = new Set([module]);
    const texts: string[] = [];
    for (const file of files) {
      const text = readFileSync(file, "utf8");
      if (file.endsWith("package.json")) texts.push(JSON.parse(text).version);
      else texts.push(text);
      if (/import \{.*\bdataFile\b/.test(text))
        for (const name of readdirSync(dataFolder).sort()) files.add(join(dataFolder, name));
      if (/\.m?js$/.test(file)) for (const reached of reachedFrom(file, text)) files.add(reached);
    }
    known = digest(...texts);
    digests.set(module, known);
  }
  return known;
}

/** Modules, and the manifests of libraries. */
function reachedFrom(file: string, text: string): string[] {
  return [...text.matchAll(reference)].flatMap(([, how, name]) => {
    if (how === "builtModule(") return [builtModule(name)];
    if (name.startsWith(".")) return [join(dirname(file), name)].filter(existsSync);
    const library = packageName.exec(name)?.[0];
    const folders = (library && createRequire(file).resolve.paths(library)) || [];
    return folders.map((folder) => join(folder, `${library}/package.json`)).find(existsSync) ?? [];
  });
}
