/** Hides what is never wanted in a tree and can be told from a token or two: attributes, token pasting and the like. */

import { wordSet } from "../keywords.ts";
import type { Token } from "../syntax.ts";
import { annotationRank } from "./macro-names.ts";

const attributes = wordSet("__attribute__ __attribute __declspec alignas _Alignas");
const strays = wordSet("__extension__ # \\");
/** Macros that wrap a declared name to quieten a compiler: `int uninitialized_var(n);`. */
const nameWrappers = wordSet("uninitialized_var av_uninit UNINIT_VAR UNUSED");
const initials = new Set([...attributes, ...strays, ...nameWrappers].map((word) => word.charCodeAt(0)));

export function hideNoise(tokens: Token[], hidden: Uint8Array): void {
  for (let i = 0; i < tokens.length; i++) {
    const { kind, text } = tokens[i];
    if (kind === "keyword" && (text === "class" || text === "struct")) hideExportMacro(tokens, hidden, i + 1);
    if (!initials.has(text.charCodeAt(0)) || hidden[i]) continue;
    if (text === "##") hidden.fill(1, i, tokens[i - 1]?.text === "," ? i + 1 : i + 2);
    else if (strays.has(text)) hidden[i] = 1;
    else if (attributes.has(text)) hidden.fill(1, i, parenthesesEnd(tokens, i + 1));
    else if (nameWrappers.has(text) && wrapsName(tokens, i)) hidden[i] = hidden[i + 1] = hidden[i + 3] = 1;
  }
}

/** `class API Ring {` would pass for a variable named Ring. */
function hideExportMacro(tokens: Token[], hidden: Uint8Array, at: number): void {
  if (tokens[at]?.kind !== "identifier") return;
  const name = parenthesesEnd(tokens, at + 1);
  if (tokens[name]?.kind !== "identifier" || tokens[name].text === "final") return;
  if (/^(?:[{:]|final)$/.test(tokens[name + 1]?.text ?? "") && annotationRank(tokens[at].text) > 0)
    hidden.fill(1, at, name);
}

function wrapsName(tokens: Token[], at: number): boolean {
  const isStatement = /^(?:[;{}):]|else)$/.test(tokens[at - 1]?.text ?? ";");
  return !isStatement && tokens[at + 1]?.text === "(" && tokens[at + 3]?.text === ")";
}

const longestAttribute = 200;

function parenthesesEnd(tokens: Token[], from: number): number {
  const limit = Math.min(tokens.length, from + longestAttribute);
  let at = from;
  for (let depth = 0; at < limit && (at === from ? tokens[at].text === "(" : depth > 0); at++) {
    const { text } = tokens[at];
    if (text === ";" || text === "{") break;
    depth += text === "(" ? 1 : text === ")" ? -1 : 0;
  }
  return at;
}
