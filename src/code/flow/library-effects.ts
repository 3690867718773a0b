/** What well-known library calls do to their arguments and to control flow. */

import { isLibraryName } from "../sensitive-calls.ts";

/** Positions of the arguments, first to last, that a call writes through. Projects' wrappers match by their ending. */
const writers: [RegExp, number, number][] = [
  [/(^|_)(w?mem(cpy|move|set)|memccpy|mempcpy|bzero|(str|stp|wcs|tcs|mbs)[nl]?(cpy|cat))(_s)?$/, 0, 0],
  [/(^|_)(v?a?s[cn]?w?printf|strscpy|strftime|strtok(_r)?|mbstowcs|wcstombs)(_s)?$/i, 0, 0],
  [/^(f?getw?s|gets_s|fread|getcwd|getwd|tmpnam|mks?temp|_*(strn)?co?py_(from|to)_user|_*get_user|va_start)$/, 0, 0],
  [/^(lstr(cpy|cat)|Str(Cpy|N?Cat)|wv?sprintf|(Rtl|Secure)?(Copy|Move|Fill|Zero)Memory)/, 0, 0],
  [/^(f?close|pclose|closesocket|CloseHandle)$|(^|_)(k[vz]?|[vx])?free$/, 0, 0],
  [/^(p?read|recv(from|msg)?|readlink|realpath|bcopy|copyin|ReadFile|[fl]?stat)$/, 1, 1],
  [/^w?scanf$/, 1, Infinity],
  [/^[fs]w?scanf$/, 2, Infinity],
];

/** "unknown" for a function that is neither a known writer nor part of a library. */
export type WrittenArguments = { first: number; last: number } | "none" | "unknown";

const known = new Map<string, WrittenArguments>();
const mostKnown = 50_000;

export function writtenArguments(name: string): WrittenArguments {
  let written = known.get(name);
  if (!written) {
    const writer = writers.find(([pattern]) => pattern.test(name));
    if (writer) written = { first: writer[1], last: writer[2] };
    else written = isLibraryName(name) ? "none" : "unknown";
    if (known.size >= mostKnown) known.clear();
    known.set(name, written);
  }
  return written;
}

const endings = new Set(["exit", "_exit", "_Exit", "quick_exit", "abort", "longjmp", "siglongjmp"]);

export function neverReturns(name: string): boolean {
  return endings.has(name);
}
