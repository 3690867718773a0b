/**
 * McCabe's essential complexity: the cyclomatic complexity that is left once structured constructs are collapsed.
 *
 * It is counted on an outline of the control flow, which has no plain statements but has a vertex where each construct
 * ends. As in Understand, a branch collapses only if nothing else leads to the vertex where its arms meet. So one early
 * return, or one `goto` to a label, is structured, and two are not.
 */

import { field, nameOf } from "../flow/nodes.ts";
import type { ParsedFile, SyntaxNode } from "../syntax.ts";

interface Vertex {
  successors: Vertex[];
  /** The number of edges from vertices that the entry reaches. */
  entries: number;
}

interface Outline {
  file: ParsedFile;
  labels: Map<string, Vertex>;
  exit: Vertex;
  breakTo: Vertex;
  continueTo: Vertex;
  selector: { cases: Set<Vertex>; hasDefault: boolean } | undefined;
}

function vertex(...successors: Vertex[]): Vertex {
  return { successors, entries: 0 };
}

function labelOf({ file, labels, exit }: Outline, statement: SyntaxNode): Vertex {
  const label = field(statement, "label");
  const name = label ? nameOf(file, label) : "";
  const target = labels.get(name) ?? vertex(exit);
  labels.set(name, target);
  return target;
}

function outlineAll(outline: Outline, nodes: SyntaxNode[], next: Vertex): Vertex {
  return nodes.reduceRight((after, node) => outlineOf(outline, node, after), next);
}

/** An `else if` chain is followed without recursion. */
function outlineIf(outline: Outline, outermost: SyntaxNode, next: Vertex): Vertex {
  const start = vertex();
  let test = start;
  let end = next;
  for (let node = outermost; ; ) {
    end = vertex(end);
    const otherwise: SyntaxNode | undefined = field(node, "alternative")?.children[0];
    const taken = outlineOf(outline, field(node, "consequence") ?? field(node, "body"), end);
    const continues = otherwise?.type === "if_statement";
    test.successors = [taken, continues ? vertex() : outlineOf(outline, otherwise, end)];
    if (!continues) return start;
    test = test.successors[1];
    node = otherwise;
  }
}

function outlineLoop(outline: Outline, node: SyntaxNode, end: Vertex): Vertex {
  const test = vertex();
  const body = vertex(outlineOf({ ...outline, breakTo: end, continueTo: test }, field(node, "body"), test));
  test.successors = [body, end];
  return node.type === "do_statement" ? body : test;
}

function outlineSwitch(outline: Outline, node: SyntaxNode, end: Vertex): Vertex {
  const selector = { cases: new Set<Vertex>(), hasDefault: false };
  outlineOf({ ...outline, breakTo: end, selector }, field(node, "body"), end);
  if (!selector.hasDefault) selector.cases.add(end);
  return { successors: [...selector.cases], entries: 0 };
}

/** Cases that share their statements are one branch. */
function outlineCase(outline: Outline, node: SyntaxNode, next: Vertex): Vertex {
  const isDefault = !field(node, "value");
  const start = node.children.length > (isDefault ? 0 : 1) ? vertex(outlineAll(outline, node.children, next)) : next;
  outline.selector?.cases.add(start);
  if (isDefault && outline.selector) outline.selector.hasDefault = true;
  return start;
}

/** Outlines a statement after which control goes to `next`, and gives the vertex where it starts. */
function outlineOf(outline: Outline, node: SyntaxNode | undefined, next: Vertex): Vertex {
  switch (node?.type) {
    case "compound_statement":
    case "attributed_statement":
    case "else_clause":
      return outlineAll(outline, node.children, next);
    case "if_statement":
    case "macro_branch":
      return outlineIf(outline, node, next);
    case "try_statement": {
      const end = vertex(next);
      const blocks = node.children.map((part) => (part.type === "catch_clause" ? field(part, "body") : part));
      return { successors: blocks.map((block) => outlineOf(outline, block, end)), entries: 0 };
    }
    case "for_statement":
    case "while_statement":
    case "do_statement":
    case "for_range_loop":
    case "macro_loop":
      return outlineLoop(outline, node, vertex(next));
    case "switch_statement":
      return outlineSwitch(outline, node, vertex(next));
    case "case_statement":
      return outlineCase(outline, node, next);
    case "labeled_statement": {
      const label = labelOf(outline, node);
      label.successors = [outlineAll(outline, node.children, next)];
      return label;
    }
    case "goto_statement":
      return labelOf(outline, node);
    case "return_statement":
      return outline.exit;
    case "break_statement":
      return outline.breakTo;
    case "continue_statement":
      return outline.continueTo;
    default:
      return next;
  }
}

/** The vertices that `entry` reaches, with their `entries` counted. */
function reachable(entry: Vertex): Vertex[] {
  const found = [entry];
  for (const { successors } of found) for (const next of successors) if (next.entries++ === 0) found.push(next);
  return found;
}

/** Applies one rule at a vertex, if any fits: for a sequence, a branch or a loop. */
function collapse(at: Vertex): boolean {
  const { successors } = at;
  const absorb = (next: Vertex): Vertex[] => {
    next.entries = 0;
    return next.successors;
  };
  for (let i = 0; i < successors.length; i++) {
    while (successors[i] !== at && successors[i].entries === 1 && successors[i].successors.length === 1) {
      successors[i] = absorb(successors[i])[0];
    }
  }
  const [first] = successors;
  if (successors.length === 1 && first !== at && first.entries === 1) at.successors = absorb(first);
  else if (successors.length > 1 && first.entries === successors.length && successors.every((next) => next === first)) {
    first.entries = 1;
    at.successors = [first];
  } else if (successors.length === 2 && (first === at) !== (successors[1] === at)) {
    at.entries--;
    at.successors = successors.filter((next) => next !== at);
  } else return false;
  return true;
}

export function essentialComplexity(file: ParsedFile, definition: SyntaxNode): number {
  const exit = vertex();
  const outline = { file, labels: new Map(), exit, breakTo: exit, continueTo: exit, selector: undefined };
  const entry = vertex(outlineOf(outline, field(definition, "body"), exit));
  let vertices = reachable(entry).reverse();
  for (let changed = true; changed; ) {
    changed = false;
    for (const each of vertices) while ((each === entry || each.entries > 0) && collapse(each)) changed = true;
    vertices = vertices.filter((each) => each === entry || each.entries > 0);
  }
  const decisions = vertices.reduce((sum, { successors }) => sum + Math.max(0, successors.length - 1), 0);
  return decisions < 2 ? 1 : decisions + 1;
}
