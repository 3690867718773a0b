/**
 * Hides directives from the parser and chooses the arms of each `#if`, with no macro definitions to go by: the first
 * arm that is not `#if 0`, or all of them where each holds whole definitions.
 */

import { directiveTokens } from "../lexer.ts";
import type { Token } from "../syntax.ts";

interface Arm {
  /** The arm's tokens lie after its directive and before `end`. */
  directive: number;
  end: number;
  dead: boolean;
  /** Opening braces less closing ones. */
  balance: number;
  lastWord: string;
}

interface Conditional {
  arms: Arm[];
  closed: boolean;
}

/** 1 for each directive and each token of an unchosen arm. The tokens hold no comments. */
export function hideDirectives(tokens: Token[]): Uint8Array {
  const hidden = new Uint8Array(tokens.length);
  if (!tokens.some((token) => token.kind === "directive")) return hidden;
  const conditionals = findConditionals(tokens);
  const unchosen = new Map<number, Arm>();
  // The braces of functions and classes that are open; those of namespaces and `extern "C"` do not count.
  let depth = 0;
  for (let i = 0; i < tokens.length; i++) {
    const { kind, text } = tokens[i];
    if (text === "{" && (depth > 0 || !opensScope(tokens, i))) depth++;
    else if (text === "}" && depth > 0) depth--;
    if (kind !== "directive") continue;
    const conditional = conditionals.get(i);
    if (conditional) for (const arm of unchosenArms(conditional, depth)) unchosen.set(arm.directive, arm);
    const end = unchosen.get(i)?.end ?? i + 1;
    hidden.fill(1, i, end);
    i = end - 1;
  }
  return hidden;
}

function opensScope(tokens: Token[], brace: number): boolean {
  return [tokens[brace - 1], tokens[brace - 2]].some(
    (token) => token?.text === "namespace" || token?.text === "extern",
  );
}

function unchosenArms({ arms, closed }: Conditional, depth: number): Arm[] {
  const live = arms.filter((arm) => !arm.dead);
  if (depth === 0 && live.every((arm) => arm.balance === 0 && ["", ";", "}"].includes(arm.lastWord))) {
    return arms.filter((arm) => arm.dead);
  }
  // A sample may end before its `#endif`, with the function's last brace in the last arm.
  const last = arms[arms.length - 1];
  const chosen = !closed && last.balance < (live[0]?.balance ?? 0) ? last : live[0];
  return arms.filter((arm) => arm !== chosen);
}

/** The conditionals by the index of their first directive. All that precedes a stray `#else` is a first arm. */
function findConditionals(tokens: Token[]): Map<number, Conditional> {
  const conditionals = new Map<number, Conditional>();
  const open: Conditional[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const arm = open.length > 0 ? open[open.length - 1].arms.at(-1) : undefined;
    const { kind, text } = tokens[i];
    if (kind !== "directive") {
      if (arm) {
        arm.lastWord = text;
        arm.balance += text === "{" ? 1 : text === "}" ? -1 : 0;
      }
      continue;
    }
    const [name = "", ...condition] = directiveTokens(tokens[i]).map((token) => token.text);
    if (!/^(?:(?:el)?if(?:n?def)?|else|endif)$/.test(name)) continue;
    if (arm && !name.startsWith("if")) arm.end = i;
    if (name === "endif") {
      closeConditional(open);
      continue;
    }
    if (!arm || name.startsWith("if")) {
      const before = { directive: -1, end: i, dead: false, balance: 0, lastWord: tokens[i - 1]?.text ?? "" };
      open.push({ arms: name.startsWith("if") || i === 0 ? [] : [before], closed: false });
      conditionals.set(i, open[open.length - 1]);
    }
    const dead = /^(?:0|\(0\)|false)(?:&&[^|]*)?$/.test(condition.join(""));
    open[open.length - 1].arms.push({ directive: i, end: tokens.length, dead, balance: 0, lastWord: "" });
  }
  return conditionals;
}

/** The arm around a conditional holds what its first live arm holds. */
function closeConditional(open: Conditional[]): void {
  const conditional = open.pop();
  if (!conditional) return;
  conditional.closed = true;
  const outer = open.at(-1)?.arms.at(-1);
  const inner = conditional.arms.find((arm) => !arm.dead);
  if (!outer || !inner) return;
  outer.balance += inner.balance;
  outer.lastWord = inner.lastWord || outer.lastWord;
}
