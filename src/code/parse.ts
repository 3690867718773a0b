/** Parses C and C++ as datasets hold it. */

import { createRequire } from "node:module";
import { Language, type Node, Parser } from "web-tree-sitter";
import { lex } from "./lexer.ts";
import { hideDirectives } from "./repair/directives.ts";
import type { ParsedFile, ParsedFunction, SourceFile, SyntaxNode } from "./syntax.ts";

export async function loadParser(): Promise<(file: SourceFile) => ParsedFile> {
  await Parser.init();
  const grammar = createRequire(import.meta.url).resolve("tree-sitter-cpp/tree-sitter-cpp.wasm");
  const parser = new Parser().setLanguage(await Language.load(grammar));
  return (file) => {
    const tokens = lex(file.text).filter((token) => token.kind !== "comment");
    const hidden = hideDirectives(tokens);
    const tokenAt: number[] = [];
    let text = "";
    tokens.forEach((token, i) => {
      if (!hidden[i]) text += `${token.text.replace(/[\r\n]/g, "")} `;
      while (tokenAt.length < text.length) tokenAt.push(i);
    });
    const functions: ParsedFunction[] = [];
    const copy = (node: Node, field: string | undefined): SyntaxNode => {
      const first = tokenAt[node.startIndex] ?? 0;
      const last = tokenAt[node.endIndex - 1] ?? first;
      const type = node.isError ? "unparsed_statement" : node.type;
      const named = node.isError ? [] : node.namedChildren;
      const children = named.map((child, i) => copy(child, node.fieldNameForNamedChild(i) ?? undefined));
      const copied = { type, field, first, last, children };
      if (type === "function_definition") {
        const name = tokens[tokens.findIndex((token, i) => i > first && token.text === "(") - 1]?.text ?? "";
        const parse = node.hasError ? "partial" : "clean";
        functions.push({ name, node: copied, startLine: tokens[first].line, endLine: tokens[last].line, parse });
      }
      return copied;
    };
    const tree = parser.parse(text);
    if (!tree) throw new Error("The parser has no grammar");
    const root = copy(tree.rootNode, undefined);
    const parse = functions.length === 0 ? "failed" : tree.rootNode.hasError ? "partial" : "clean";
    tree.delete();
    return { ...file, tokens, hidden, root, functions, parse };
  };
}
