/** Reading syntax trees in source terms. */

import { loadParser } from "../../src/code/parse.ts";
import type { ParsedFile, SyntaxNode } from "../../src/code/syntax.ts";

const parser = await loadParser();

export function parse(text: string): ParsedFile {
  return parser({ path: "sample", text });
}

export function nodesOf(root: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    for (const child of node.children.toReversed()) pending.push(child);
  }
  return nodes;
}

/** The visible tokens of each node of a type, in source order. */
export function texts(file: ParsedFile, type: string): string[] {
  const visible = ({ first, last }: SyntaxNode) =>
    file.tokens.slice(first, last + 1).filter((_, i) => !file.hidden[first + i]);
  return nodesOf(file.root)
    .filter((node) => node.type === type)
    .map((node) =>
      visible(node)
        .map((token) => token.text)
        .join(" "),
    );
}

export function names(file: ParsedFile): string[] {
  return file.functions.map((parsed) => parsed.name);
}
