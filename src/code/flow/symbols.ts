/** What a file declares outside its functions. */

import type { ParsedFile, SyntaxNode } from "../syntax.ts";
import { field, nameOf, readDeclarator } from "./nodes.ts";

export interface Symbols {
  /** True for a variable; false for a function, an enumerator or a macro. */
  names: Map<string, boolean>;
  /** The namespaces around each function, by its first token: `outer::inner::`. */
  namespaces: Map<number, string>;
}

function addNames(file: ParsedFile, declaration: SyntaxNode, names: Symbols["names"]): void {
  for (const child of declaration.children) {
    if (child.field !== "declarator") continue;
    const { name, parameters } = readDeclarator(child);
    if (name) names.set(nameOf(file, name), parameters === undefined);
  }
}

export function symbolsOf(file: ParsedFile): Symbols {
  const symbols: Symbols = { names: new Map(), namespaces: new Map() };
  const pending: [SyntaxNode, string][] = [[file.root, ""]];
  for (const [node, namespace] of pending) {
    if (node.type === "declaration" || node.type === "function_definition") addNames(file, node, symbols.names);
    if (node.type === "function_definition") {
      symbols.namespaces.set(node.first, namespace);
      continue;
    }
    const name = field(node, "name");
    if (name && node.type === "enumerator") symbols.names.set(nameOf(file, name), false);
    const inner = name && node.type === "namespace_definition" ? `${namespace}${nameOf(file, name)}::` : namespace;
    for (const child of node.children) if (child.children.length > 0) pending.push([child, inner]);
  }
  for (const { kind, text } of file.tokens) {
    const macro = kind === "directive" && /^#\s*define\s+(\w+)/.exec(text);
    if (macro) symbols.names.set(macro[1], false);
  }
  return symbols;
}
