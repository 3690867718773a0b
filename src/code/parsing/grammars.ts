/** Parses the shape of a fragment with tree-sitter, and remembers the answer: real code repeats few shapes often. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Language, type Node, Parser } from "web-tree-sitter";
import { limits, refuse } from "./limits.ts";
import { type ShapeNode, type ShapeTree, shapeTreeOf } from "./shape-tree.ts";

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

export interface Grammars {
  /** The tree of the words, or null if they have an error. */
  parse(dialect: Dialect, setting: Setting, words: string[]): ShapeTree | null;
}

/** How many words of shapes are remembered before all are forgotten. */
const memoWords = 1_500_000;
const hashBits = 17;

/** One of the shapes that share a hash. */
interface Memo {
  dialect: Dialect;
  setting: Setting;
  words: string[];
  tree: ShapeTree | null;
  next: Memo | undefined;
}

export async function loadGrammars(): Promise<Grammars> {
  await Parser.init();
  const parsers: Partial<Record<Dialect, Parser>> = {};
  const memos = new Array<Memo | undefined>(2 ** hashBits);
  let remembered = 0;
  return {
    parse(dialect, setting, words) {
      const hash = hashOf(words);
      for (let memo = memos[hash]; memo; memo = memo.next) {
        if (memo.setting === setting && memo.dialect === dialect && areEqual(memo.words, words)) return memo.tree;
      }
      parsers[dialect] ??= loadGrammar(dialect);
      const nodes = parseShape(parsers[dialect], setting, words);
      const tree = nodes && shapeTreeOf(nodes);
      remembered += words.length;
      if (remembered > memoWords) {
        memos.fill(undefined);
        remembered = 0;
      }
      memos[hash] = { dialect, setting, words: words.slice(), tree, next: memos[hash] };
      return tree;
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
  return hash >>> (32 - hashBits);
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
  // Tree-sitter reports after every hundred steps. Stopping it skips its slow error recovery and bounds ambiguity.
  let reportsLeft = 10 + words.length;
  const tree = parser.parse(`${setting.before}${words.join(" ")}${setting.after}`, null, {
    progressCallback: ({ hasError }) => hasError || --reportsLeft < 0,
  });
  if (!tree) {
    parser.reset();
    return null;
  }
  try {
    const root = tree.rootNode;
    return root.hasError ? null : outermostNodes(root, setting, wordIndices(words));
  } finally {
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
function wordIndices(words: string[]): number[] {
  const indices: number[] = [];
  for (let i = 0; i < words.length; i++) {
    for (let left = words[i].length + Number(i + 1 < words.length); left > 0; left--) indices.push(i);
  }
  return indices;
}

function outermostNodes(root: Node, setting: Setting, wordAt: number[]): ShapeNode[] | null {
  const start = setting.before.length;
  const end = start + wordAt.length;
  const copy = (node: Node, field: string | null, depth: number): ShapeNode => {
    if (depth > limits.nesting) refuse(limits.nesting, "levels of nesting");
    const first = wordAt[node.startIndex - start];
    const last = wordAt[node.endIndex - 1 - start];
    const type = node.type;
    const children =
      first === last && !wrappers.test(type)
        ? []
        : node.namedChildren.map((child, i) => copy(child, node.fieldNameForNamedChild(i), depth + 1));
    return { type, field: field ?? undefined, first, last, children };
  };

  const nodes: ShapeNode[] = [];
  let parent = root;
  // Down through the nodes that reach beyond the fragment, then along those within it.
  for (let i = 0; i < parent.children.length; i++) {
    const child = parent.children[i];
    const from = child.startIndex;
    if (from >= end) break;
    const to = child.endIndex;
    if (from >= start && to <= end) {
      if (child.isNamed) nodes.push(copy(child, parent.fieldNameForChild(i), 0));
    } else if (to > start) {
      if (nodes.length > 0 || from > start || to < end) return null;
      parent = child;
      i = -1;
    }
  }
  return setting.parents.includes(parent.type) && (setting.several || nodes.length === 1) ? nodes : null;
}

/** The types of node that have a child even when they are one word long. */
const wrappers = /_(?:declaration|descriptor|specifier|expression|initializer)$|^enumerator$/;
