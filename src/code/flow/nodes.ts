/** Reading names, operators and declarators off a syntax tree. */

import type { ParsedFile, SyntaxNode } from "../syntax.ts";

export function field(node: SyntaxNode, name: string): SyntaxNode | undefined {
  for (const child of node.children) if (child.field === name) return child;
  return undefined;
}

/** The text of the first token after `index` that the parser saw. */
export function wordAfter(file: ParsedFile, index: number): string {
  let next = index + 1;
  while (file.hidden[next]) next++;
  return file.tokens[next]?.text ?? "";
}

/** The operator of a binary, assignment or member expression. */
export function operatorOf(file: ParsedFile, node: SyntaxNode): string {
  return wordAfter(file, node.children[0].last);
}

export function isLogical(operator: string): boolean {
  return operator === "&&" || operator === "||" || operator === "and" || operator === "or";
}

/** The texts of the tokens first..last that the parser saw. */
export function wordsOf(file: ParsedFile, { first, last }: { first: number; last: number }): string[] {
  const words: string[] = [];
  for (let i = first; i <= last; i++) if (!file.hidden[i]) words.push(file.tokens[i].text);
  return words;
}

/** A plain or qualified name, without template arguments. */
export function nameOf(file: ParsedFile, node: SyntaxNode): string {
  if (node.first === node.last) return file.tokens[node.first].text;
  return withoutTemplateArguments(wordsOf(file, node).join(""));
}

export function withoutTemplateArguments(name: string): string {
  return name.replace(/<.*>/, "");
}

/** A name without its class or namespace. */
export function ownName(name: string): string {
  return name.slice(name.lastIndexOf(":") + 1);
}

/** Written in capitals, as macros and enumerators are. */
export function looksLikeConstant(name: string): boolean {
  return /^_*[A-Z][A-Z\d_]+$/.test(name);
}

export interface Declarator {
  name: SyntaxNode | undefined;
  pointer: boolean;
  array: boolean;
  reference: boolean;
  /** The parameter list that directly follows the name, if one does. */
  parameters: SyntaxNode | undefined;
  sizes: SyntaxNode[];
  value: SyntaxNode | undefined;
}

export function readDeclarator(outermost: SyntaxNode | undefined): Declarator {
  const found: Declarator = {
    name: undefined,
    pointer: false,
    array: false,
    reference: false,
    parameters: undefined,
    sizes: [],
    value: undefined,
  };
  let node = outermost;
  while (node?.type.endsWith("_declarator") && node.type !== "structured_binding_declarator") {
    if (node.type === "init_declarator") found.value = field(node, "value");
    else if (node.type === "function_declarator") found.parameters = field(node, "parameters");
    else if (node.type === "reference_declarator") found.reference = true;
    else if (node.type === "pointer_declarator") {
      found.pointer = true;
      found.parameters = undefined;
    } else if (node.type === "array_declarator") {
      found.array = true;
      const size = field(node, "size");
      if (size) found.sizes.push(size);
    }
    node = field(node, "declarator") ?? node.children.find((child) => /declarator$|identifier$/.test(child.type));
  }
  found.name = node;
  return found;
}

/** The declarations of a function's parameters, in the prototype's or in K&R style. */
export function parametersOf(definition: SyntaxNode): SyntaxNode[] {
  const listed = readDeclarator(field(definition, "declarator")).parameters?.children ?? [];
  const oldStyle = definition.children.filter((child) => child.type === "declaration");
  return oldStyle.length > 0 ? oldStyle : listed;
}
