/** McCabe's cyclomatic complexity, counted on the syntax tree as Understand counts them. */

import { field, isLogical, operatorOf } from "../flow/nodes.ts";
import type { ParsedFile, SyntaxNode } from "../syntax.ts";

const decisions = new Set([
  "if_statement",
  "macro_branch",
  "conditional_expression",
  "for_statement",
  "while_statement",
  "do_statement",
  "for_range_loop",
  "macro_loop",
  "catch_clause",
]);

/** `strict` counts `&&` and `||` too. */
export function cyclomaticComplexity(file: ParsedFile, definition: SyntaxNode): { plain: number; strict: number } {
  let plain = 1;
  let logical = 0;
  const pending = [definition];
  while (pending.length > 0) {
    const node = pending.pop() as SyntaxNode;
    if (node.type === "binary_expression") logical += Number(isLogical(operatorOf(file, node)));
    else if (decisions.has(node.type) || (node.type === "case_statement" && field(node, "value"))) plain++;
    for (const child of node.children)
      if (child.children.length > 0 && child.type !== "function_definition") pending.push(child);
  }
  return { plain, strict: plain + logical };
}
