/** SySeVR's four kinds of anchor, by the rules of its released code. */

import type { AnchorKind } from "../analysis.ts";
import type { FlowNode } from "../flow/builder.ts";
import { wordsOf } from "../flow/nodes.ts";
import type { ProgramFunction } from "../flow/procedure.ts";
import type { SensitiveCalls } from "../sensitive-calls.ts";
import type { ParsedFile, Token } from "../syntax.ts";

export interface Anchor {
  kind: AnchorKind;
  text: string;
  vertex: number;
  token: number;
}

const arithmetic = new Set(["+", "-", "*", "/"]);

function isWord(token: Token): boolean {
  return token.kind === "identifier" || token.kind === "keyword";
}

/**
 * After the last plain `=` stand a name, one of `+ - * /`, and a name. With no `=`, a `/` and a name are enough.
 * SySeVR's pattern also takes a hexadecimal number for the first name.
 */
function isArithmetic({ tokens, hidden }: ParsedFile, { kind, first, last }: FlowNode): boolean {
  if (kind !== "expression" && kind !== "declaration") return false;
  let combines = false;
  let divides = false;
  for (let i = last - 1; i > first; i--) {
    const { text } = tokens[i];
    if (hidden[i]) continue;
    if (text === "=") return combines;
    if (!arithmetic.has(text) || !isWord(tokens[i + 1])) continue;
    combines ||= isWord(tokens[i - 1]) || /^0x/i.test(tokens[i - 1].text);
    divides ||= text === "/";
  }
  return divides;
}

function middleToken({ hidden }: ParsedFile, { first, last }: FlowNode): number {
  let middle = (first + last) >> 1;
  while (hidden[middle] && middle < last) middle++;
  return middle;
}

/** In order of position. A statement gives one anchor for each name that it calls or declares. */
export function anchorsOf({ file, flow }: ProgramFunction, sensitiveCalls: SensitiveCalls): Anchor[] {
  const anchors: Anchor[] = [];
  for (const [vertex, node] of flow().nodes.entries()) {
    const called = new Set<string>();
    for (const { token } of node.calls) {
      const { text } = file.tokens[token];
      if (!called.has(text) && sensitiveCalls.has(text)) anchors.push({ kind: "FC", text, vertex, token });
      called.add(text);
    }
    for (const { variable, token } of node.declared) {
      if (variable.array) anchors.push({ kind: "AU", text: variable.name, vertex, token });
      if (variable.pointer) anchors.push({ kind: "PU", text: variable.name, vertex, token });
    }
    if (isArithmetic(file, node)) {
      const text = wordsOf(file, node).join(" ").replace(/ ;$/, "");
      anchors.push({ kind: "AE", text, vertex, token: middleToken(file, node) });
    }
  }
  return anchors.sort((a, b) => a.token - b.token);
}
