/** Finds the name and the parameters among the macros of a function's head. */

import { annotationRank } from "../repair/macro-names.ts";
import { type Code, isName, isWord, opens, skip, templateEnd } from "./code.ts";
import { holdsParameters } from "./shape.ts";

/** Positions in a function's head. */
export interface Head {
  from: number;
  /** The unqualified name, or the keyword `operator`. */
  name: number;
  /** The `(` of the parameters. Between it and the name may lie a macro's arguments: `HELPER(add)(int a)`. */
  parameters: number;
}

/** The head in a range, or undefined if no name in it has parameters. */
export function findHead(code: Code, from: number, to: number): Head | undefined {
  const { words, partner } = code;
  let best: Head | undefined;
  let bestScore = -1;
  for (let at = from; at < to; at = skip(code, at)) {
    if (words[at] === ":" && best) break;
    if (words[at] === "<") at = Math.max(at, templateEnd(code, at) - 1);
    if (words[at] === "operator" && !isName(code, at)) return operatorHead(code, from, at, to);
    if (!opens(code, at, "(")) continue;
    // `void (*handler(int n))(int)` returns a pointer to a function.
    if (words[at + 1] === "*" && opens(code, at + 3, "(")) return { from, name: at + 2, parameters: at + 3 };
    const name = nameBefore(code, at, from);
    if (name < 0) continue;
    if (opens(code, partner[at] + 1, "(")) at = partner[at] + 1;
    const score = scoreOf(code, from, name, at);
    if (score < bestScore) continue;
    best = { from, name, parameters: at };
    bestScore = score;
  }
  return best;
}

function operatorHead(code: Code, from: number, name: number, to: number): Head | undefined {
  let parameters = name + 2;
  while (parameters < to && !opens(code, parameters, "(")) parameters++;
  return parameters < to ? { from, name, parameters } : undefined;
}

/** The name in `f(`, `f<T>(` or `(f)(`, or −1. */
function nameBefore(code: Code, open: number, from: number): number {
  const { words } = code;
  let name = open - 1;
  if (words[name] === ">") {
    while (name > Math.max(from, open - 50) && (words[name + 1] !== "<" || templateEnd(code, name + 1) !== open))
      name--;
  }
  if (name >= from && isName(code, name)) return name;
  return isName(code, open + 1) && words[open + 2] === ")" && opens(code, open + 3, "(") ? open + 1 : -1;
}

function scoreOf(code: Code, from: number, name: number, parameters: number): number {
  const declares = holdsParameters(code, parameters);
  const hasType = name > from && (isWord(code, name - 1) || /^[*&:]/.test(code.words[name - 1]));
  const isOrdinary = annotationRank(code.words[name]) === 0;
  return (declares === undefined ? 2 : declares ? 4 : 0) + (isOrdinary ? 3 : 0) + (hasType ? 2 : 0);
}

/** As written, with the classes before it and a macro's arguments after it: `Ring::~Ring`, `HELPER(add)`. */
export function nameOf(code: Code, { from, name, parameters }: Head): string {
  const { words } = code;
  const isOperator = words[name] === "operator";
  const end = isOperator || words[name + 1] === "(" ? parameters : name + 1;
  let text = words.slice(name, end).join(isOperator && isWord(code, name + 1) ? " " : "");
  let at = name - 1;
  if (at >= from && words[at] === "~") text = words[at--] + text;
  while (at > from && words[at] === "::") {
    const owner = nameBefore(code, at, from);
    if (owner < 0 || owner > at) break;
    text = `${words[owner]}::${text}`;
    at = owner - 1;
  }
  return text;
}
