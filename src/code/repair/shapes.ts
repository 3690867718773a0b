/** Rewrites a shape that does not parse, by leaving out the macros that may be to blame. */

import { modifierKeywords, tagKeywords, typeKeywords, typeofKeywords } from "../keywords.ts";
import { type Code, isClosing, isName, isWord } from "../parsing/code.ts";
import type { Shape } from "../parsing/shape.ts";
import { annotationRank } from "./macro-names.ts";

const mostAnnotations = 12;

/** Shapes to try, the likeliest first. `name` is the position of a name that must stay. */
export function* repairsOf(code: Code, shape: Shape, name: number): Generator<Shape> {
  if (shape.words[0] === "asm") {
    yield plainAsm(shape);
    return;
  }
  // A macro may take a parameter's type and name as two arguments.
  const joined = without(shape, (i) => i === shape.words.length - 2 && shape.words[i] === ",");
  const base = withoutTypeArguments(withoutStringMacros(joined), name);
  if (base.words.length < shape.words.length) yield base;
  // `static DEFINE_LOCK(x);` is left as a call.
  const modifiers = base.words.findIndex((word) => !modifierKeywords.has(word));
  if (modifiers > 0 && base.words[modifiers + 1] === "(" && name < 0) yield without(base, (i) => i < modifiers);
  let rest = base;
  for (let count = 0; count < mostAnnotations; count++) {
    const annotation = likeliestAnnotation(code, rest, name);
    if (annotation < 0) return;
    const end = useEnd(rest, annotation);
    rest = without(rest, (i) => i >= annotation && i < end);
    yield rest;
  }
}

function without({ words, starts }: Shape, dropped: (index: number) => boolean): Shape {
  return { words: words.filter((_, i) => !dropped(i)), starts: starts.filter((_, i) => !dropped(i)) };
}

/** The index after the group that opens at an index. */
function groupEnd({ words }: Shape, open: number): number {
  let at = open;
  for (let depth = 0; at < words.length && (at === open || depth > 0); at++) {
    depth += words[at] === "(" ? 1 : words[at] === ")" ? -1 : 0;
  }
  return at;
}

/** The index after a name and its arguments. */
function useEnd(shape: Shape, index: number): number {
  return shape.words[index + 1] === "(" ? groupEnd(shape, index + 1) : index + 1;
}

/** `"at " LOCATION(x) " in " FILE` keeps its literals. */
function withoutStringMacros(shape: Shape): Shape {
  const { words } = shape;
  const dropped = new Set<number>();
  for (let start = 0; start < words.length; start++) {
    let end = start;
    while (words[end] === "a" || words[end] === '""') end = words[end] === "a" ? useEnd(shape, end) : end + 1;
    if (words.slice(start, end).includes('""')) {
      for (let i = start; i < end; i++) if (words[i] !== '""') dropped.add(i);
    }
    start = end;
  }
  return without(shape, (i) => dropped.has(i));
}

/** `STACK_OF(X509) *certs` and `typeof(x) copy` become `a * a` and `a a`. So does any macro before a function's name. */
export function withoutTypeArguments(shape: Shape, name: number): Shape {
  const words = [...shape.words];
  const dropped = new Set<number>();
  for (let i = 0; i < words.length; i++) {
    if (words[i + 1] !== "(" || shape.starts[i] === name) continue;
    const end = groupEnd(shape, i + 1);
    const leadsName = words[i] === "a" && shape.starts[i] < name && words[i + 2] !== "*";
    if (!leadsName && !typeofKeywords.has(words[i]) && !isTypeMacro(shape, i, end)) continue;
    words[i] = "a";
    while (i + 1 < end) dropped.add(++i);
  }
  return dropped.size === 0 ? shape : without({ words, starts: shape.starts }, (i) => dropped.has(i));
}

function isTypeMacro({ words }: Shape, index: number, end: number): boolean {
  const before = words[index - 1];
  const startsType = index === 0 || before === "(" || modifierKeywords.has(before) || tagKeywords.has(before);
  if (!startsType || words[index] !== "a") return false;
  if (words[end] === "*") return before !== "(" || words[end + 1] === ")" || words[end + 1] === "*";
  return words[end] === "a" && words[end + 1] !== "a" && words[end + 1] !== "*";
}

/** The index of the name that is likeliest to be an annotation, or −1. Of equals it is the last. */
function likeliestAnnotation(code: Code, shape: Shape, name: number): number {
  let best = -1;
  let bestRank = 1;
  shape.words.forEach((word, i) => {
    const rank = word === "a" && shape.starts[i] !== name ? rankAt(code, shape, i, name >= 0) : 0;
    if (rank < bestRank) return;
    best = i;
    bestRank = rank;
  });
  return best;
}

/** An ordinary name counts only where no declaration has room for it, so that a lost semicolon is not papered over. */
function rankAt(code: Code, shape: Shape, index: number, inHead: boolean): number {
  const { words, starts } = shape;
  const end = useEnd(shape, index);
  const [before, after] = [words[index - 1], words[end]];
  if (tagKeywords.has(before) && !isWord(code, starts[end + 1])) return 0;
  if (before === "::" || after === "::" || after === "<" || before === "." || before === "->") return 0;
  const followsWord = isWord(code, starts[index - 1]);
  const leadsWord = isWord(code, starts[end]);
  if (!followsWord && !leadsWord && !isClosing(before) && !(before === "*" && after === "*")) return 0;
  const rank = annotationRank(code.words[starts[index]]);
  if (leadsWord && !isName(code, starts[end]) && (typeKeywords.has(after) || tagKeywords.has(after))) return 4;
  if (rank > 0) return tagKeywords.has(before) ? 1 : rank;
  const isSpare = leadsWord
    ? followsWord || (index === 0 && words[end + 1] === "*")
    : typeKeywords.has(before) && after === "*";
  return inHead || isSpare ? 1 : 0;
}

/** An `asm` statement with one literal for its template, and only its plain operands: `"=r" (x)`. */
function plainAsm(shape: Shape): Shape {
  const { words, starts } = shape;
  const open = words.indexOf("(");
  if (open < 0) return shape;
  const close = groupEnd(shape, open) - 1;
  const kept: Shape = { words: ["asm", "(", '""'], starts: [starts[0], starts[open], starts[open + 1]] };
  const keep = (from: number, to: number): void => {
    for (let i = from; i < to; i++) {
      kept.words.push(words[i]);
      kept.starts.push(starts[i]);
    }
  };
  let section = 0;
  for (let i = open + 1; i < close && section < 3; i = words[i] === "(" ? groupEnd(shape, i) : i + 1) {
    if (words[i] === ":" || words[i] === "::") {
      section += words[i].length;
      keep(i, i + 1);
    } else if (section > 0 && words[i] === '""' && words[i + 1] === "(") {
      if (kept.words.at(-1) === ")") {
        kept.words.push(",");
        kept.starts.push(starts[i - 1]);
      }
      keep(i, groupEnd(shape, i + 1));
    }
  }
  keep(close, words.length);
  return kept;
}
