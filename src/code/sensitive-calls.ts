/** The library calls that anchor slices, and the library names that renaming keeps. */

import { readFileSync } from "node:fs";
import { dataFile } from "../base/paths.ts";

export interface SensitiveCalls {
  has: (name: string) => boolean;
  /** Whether the call brings in outside input, as `recv` does. */
  readsInput: (name: string) => boolean;
}

const inputMark = /<$/;

/** The entries of a list in the form of data/sensitive-calls.txt. */
export function parseCallList(text: string): string[] {
  return text.replace(/#.*/g, "").match(/[^\s,]+/g) ?? [];
}

function builtInList(name: string): string[] {
  return parseCallList(readFileSync(dataFile(name), "utf8"));
}

/** Whether the pieces of a pattern between its stars cover the name, in order. */
function covers(pieces: string[], name: string): boolean {
  const last = pieces[pieces.length - 1];
  if (!name.startsWith(pieces[0]) || !name.endsWith(last)) return false;
  let at = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    at = name.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return at <= name.length - last.length;
}

function matcherOf(entries: string[]): (name: string) => boolean {
  const names = entries.map((entry) => entry.replace(inputMark, ""));
  const exact = new Set(names);
  const patterns = names.filter((name) => name.includes("*")).map((name) => name.split("*"));
  return (name) => exact.has(name) || patterns.some((pieces) => covers(pieces, name));
}

const compiled = new Map<string, SensitiveCalls>();

/** The built-in list, extended by a user's entries. */
export function sensitiveCallsWith(extra: readonly string[] = []): SensitiveCalls {
  const key = extra.join(" ");
  let calls = compiled.get(key);
  if (!calls) {
    const entries = [...builtInList("sensitive-calls.txt"), ...extra];
    calls = { has: matcherOf(entries), readsInput: matcherOf(entries.filter((entry) => inputMark.test(entry))) };
    compiled.set(key, calls);
  }
  return calls;
}

let libraryNames: Set<string> | undefined;

/** Only names listed in full count: `av_malloc` is sensitive by `*alloc`, but it is its project's own name. */
export function isLibraryName(name: string): boolean {
  libraryNames ??= new Set(
    ["sensitive-calls.txt", "library-names.txt"].flatMap(builtInList).map((entry) => entry.replace(inputMark, "")),
  );
  return libraryNames.has(name);
}
