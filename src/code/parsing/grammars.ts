/** Parses the shape of a fragment with tree-sitter, and remembers the answer: real code repeats few shapes often. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import type { SyntaxNode } from "../syntax.ts";
import { limits, refuse } from "./limits.ts";

/** Node has it, but its types come only with those of the DOM. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

export type Dialect = "c" | "cpp";

/** The text around a fragment that makes a whole file of it, and the types of node that may then be its parent. */
export interface Setting {
  before: string;
  after: string;
  parents: string[];
  /** Whether the fragment may be several nodes, as a function's head is. */
  several?: boolean;
}

/** A node whose `first` and `last` count the words of a shape. */
export type ShapeNode = SyntaxNode;

export interface Grammars {
  /** The outermost nodes of the words, or null if they have an error. */
  parse(dialect: Dialect, setting: Setting, words: string[]): ShapeNode[] | null;
}

/** How many words of shapes are remembered before all are forgotten.  */
const memoWords = 1_500_000;

/** One of the shapes that share a hash. */
interface Memo {
  dialect: Dialect;
  setting: Setting;
  words: string[];
  nodes: ShapeNode[] | null;
  next: Memo | undefined;
}

export async function loadGrammars(): Promise<Grammars> {
  await Parser.init();
  const parsers: Partial<Record<Dialect, Parser>> = {};
  const memos = new Map<number, Memo>();
  let remembered = 0;
  return {
    parse(dialect, setting, words) {
      const hash = hashOf(words);
      for (let memo = memos.get(hash); memo; memo = memo.next) {
        if (memo.setting === setting && memo.dialect === dialect && areEqual(memo.words, words)) return memo.nodes;
      }
      parsers[dialect] ??= loadGrammar(dialect);
      const nodes = parseShape(parsers[dialect], setting, words);
      remembered += words.length;
      if (remembered > memoWords) {
        memos.clear();
        remembered = 0;
      }
      memos.set(hash, { dialect, setting, words: [...words], nodes, next: memos.get(hash) });
      return nodes;
    },
  };
}

/** Quicker than joining the words into a key. Their ends and lengths tell nearly all of them apart. */
function hashOf(words: string[]): number {
  let hash = 0;
  for (const word of words) {
    const summary = word.charCodeAt(0) | (word.charCodeAt(word.length - 1) << 8) | (word.length << 16);
    hash = Math.imul(hash ^ summary, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >> 2;
}

function areEqual(a: string[], b: string[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function loadGrammar(dialect: Dialect): Parser {
  const path = createRequire(import.meta.url).resolve(`tree-sitter-${dialect}/tree-sitter-${dialect}.wasm`);
  return new Parser().setLanguage(Language.loadSync(new WebAssembly.Module(readFileSync(path))));
}

function parseShape(parser: Parser, setting: Setting, words: string[]): ShapeNode[] | null {
  if (!isBalanced(words)) return null;
  const text = words.join(" ");
  // Tree-sitter reports after every hundred steps. Stopping it skips its slow error recovery and bounds ambiguity.
  let reportsLeft = 10 + words.length;
  const tree = parser.parse(`${setting.before}${text}${setting.after}`, null, {
    progressCallback: ({ hasError }) => hasError || --reportsLeft < 0,
  });
  if (!tree) {
    parser.reset();
    return null;
  }
  const cursor = tree.walk();
  try {
    return tree.rootNode.hasError ? null : outermostNodes(cursor, setting, wordIndices(words, text));
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** The grammars are slow to give up on deep or unclosed parentheses. */
function isBalanced(words: string[]): boolean {
  let depth = 0;
  for (const word of words) {
    if (word === "(" && ++depth > limits.nesting) refuse(limits.nesting, "levels of nesting");
    if (word === ")") depth--;
  }
  return depth === 0;
}

/** For each character of the joined words, the index of its word. */
function wordIndices(words: string[], text: string): number[] {
  const indices: number[] = new Array(text.length);
  let at = 0;
  words.forEach((word, i) => {
    indices.fill(i, at, at + word.length + 1);
    at += word.length + 1;
  });
  return indices;
}

function outermostNodes(cursor: TreeCursor, setting: Setting, wordAt: number[]): ShapeNode[] | null {
  const start = setting.before.length;
  const end = start + wordAt.length;
  const copy = (depth: number): ShapeNode => {
    if (depth > limits.nesting) refuse(limits.nesting, "levels of nesting");
    const first = wordAt[cursor.startIndex - start];
    const last = wordAt[cursor.endIndex - 1 - start];
    const type = cursor.nodeType;
    const field = cursor.currentFieldName ?? undefined;
    return { type, field, first, last, children: first === last && !wrappers.test(type) ? [] : childrenOf(depth) };
  };
  const childrenOf = (depth: number): ShapeNode[] => {
    const children: ShapeNode[] = [];
    if (!cursor.gotoFirstChild()) return children;
    do if (cursor.nodeIsNamed) children.push(copy(depth + 1));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return children;
  };

  const nodes: ShapeNode[] = [];
  let parent = cursor.nodeType;
  // Down through the nodes that reach beyond the fragment, then along those within it.
  for (let more = cursor.gotoFirstChild(); more; ) {
    const from = cursor.startIndex;
    const to = cursor.endIndex;
    if (from >= end) break;
    if (from >= start && to <= end) {
      if (cursor.nodeIsNamed) nodes.push(copy(0));
    } else if (to > start) {
      if (nodes.length > 0 || from > start || to < end) return null;
      parent = cursor.nodeType;
      more = cursor.gotoFirstChild();
      continue;
    }
    more = cursor.gotoNextSibling();
  }
  return setting.parents.includes(parent) && (setting.several || nodes.length === 1) ? nodes : null;
}

/** The types of node that have a child even when they are one word long. */
const wrappers = /_(?:declaration|descriptor|specifier|expression|initializer)$|^enumerator$/;
