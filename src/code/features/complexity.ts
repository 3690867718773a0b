/** McCabe's cyclomatic and essential complexity, counted on the syntax tree as Understand counts them. */

import { field, isLogical, operatorOf } from "../flow/nodes.ts";
import type { ParsedFile, SyntaxNode } from "../syntax.ts";

const loops = new Set(["for_statement", "while_statement", "do_statement", "for_range_loop", "macro_loop"]);
const branches = new Set(["if_statement", "macro_branch", "catch_clause"]);

function isDecision(node: SyntaxNode): boolean {
  if (node.type === "case_statement") return field(node, "value") !== undefined;
  return branches.has(node.type) || loops.has(node.type);
}

export function cyclomaticComplexity(file: ParsedFile, definition: SyntaxNode): { plain: number; strict: number } {
  let plain = 1;
  let logical = 0;
  const pending = [definition];
  while (pending.length > 0) {
    const node = pending.pop() as SyntaxNode;
    if (node.type === "binary_expression") logical += Number(isLogical(operatorOf(file, node)));
    else if (node.type === "conditional_expression" || isDecision(node)) plain++;
    for (const child of node.children) if (child.children.length > 0) pending.push(child);
  }
  return { plain, strict: plain + logical };
}

/** The decisions that stay in a statement once its structured parts are collapsed, and the jumps that leave it. */
interface Residue {
  decisions: number;
  breaks: boolean;
  continues: boolean;
  /** By `return` or `goto`, or into it by a label. */
  jumps: boolean;
}

function residueOf(node: SyntaxNode, endsCase: boolean): Residue {
  const { type, children } = node;
  const residue = {
    decisions: 0,
    breaks: type === "break_statement" && !endsCase,
    continues: type === "continue_statement",
    jumps: type === "goto_statement" || (type === "return_statement" && !endsCase),
  };
  let cases = 0;
  for (const child of children) {
    if (!/statement$|_clause$|^macro_|_loop$/.test(child.type) || child.type === "expression_statement") continue;
    const inner = residueOf(child, type === "case_statement" || (endsCase && type === "compound_statement"));
    residue.decisions += inner.decisions;
    residue.breaks ||= inner.breaks;
    residue.continues ||= inner.continues;
    residue.jumps ||= inner.jumps;
    if (type === "switch_statement")
      cases += child.children.filter((part) => part.type === "case_statement" && isDecision(part)).length;
  }
  const stays = residue.decisions > 0 || residue.breaks || residue.continues || residue.jumps;
  if (stays) residue.decisions += cases + Number(branches.has(type) || loops.has(type));
  if (loops.has(type)) residue.continues = false;
  if (loops.has(type) || type === "switch_statement") residue.breaks = false;
  return residue;
}

export function essentialComplexity(_file: ParsedFile, definition: SyntaxNode): number {
  const { decisions } = residueOf(definition, false);
  return decisions < 2 ? 1 : decisions + 1;
}
