/** Syntax trees as two arrays. */

import { detectorTokens, type Mask } from "../../code/normalise.ts";
import type { ParsedFile, SyntaxNode } from "../../code/syntax.ts";
import type { PackedTree } from "../corpus.ts";
import { type Packer, packWords } from "./words.ts";

const operations = new Set(["binary", "unary", "update", "assignment", "pointer"].map((kind) => `${kind}_expression`));

/** Operators are not nodes, so an operation's type carries its own, as in code2vec: `binary_expression:<=`. */
function innerWord({ type, first, children }: SyntaxNode, { tokens, hidden }: ParsedFile): string {
  if (!operations.has(type)) return type;
  let at = children[0].first > first ? first : children[0].last + 1;
  while (hidden[at]) at++;
  return `${type}:${tokens[at]?.text}`;
}

/** A leaf may be several tokens: a short one (`unsigned short`, `break ;`) keeps them, a long one gives its type. */
function leafWord({ type, first, last }: SyntaxNode, { tokens }: ParsedFile, mask: Mask): string {
  if (first === last && tokens[first].kind === "identifier") return mask(tokens[first]);
  return (last - first < 3 && detectorTokens(tokens.slice(first, last + 1), mask).join(" ")) || type;
}

/** The tree of one function, or of several under a `translation_unit`. A function's storage class is left out. */
export function packTree(file: ParsedFile, functions: SyntaxNode[], { table, mask }: Packer): PackedTree {
  const words = functions.length > 1 ? ["translation_unit"] : [];
  const parents = words.map(() => -1);
  const nodes = functions.toReversed();
  const nodeParents = nodes.map(() => words.length - 1);
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    const index = parents.push(nodeParents.pop() ?? -1) - 1;
    const isLeaf = node.children.length === 0 || node.first === node.last;
    words.push(isLeaf ? leafWord(node, file, mask) : innerWord(node, file));
    for (let i = isLeaf ? -1 : node.children.length - 1; i >= 0; i--) {
      const child = node.children[i];
      if (child.type === "storage_class_specifier" && node.type === "function_definition") continue;
      nodes.push(child);
      nodeParents.push(index);
    }
  }
  return { words: packWords(words, table), parents: Int32Array.from(parents) };
}
