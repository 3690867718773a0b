/** How each kind of statement adds itself to a control-flow graph. */

import type { StatementKind } from "../analysis.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { Variable } from "./accesses.ts";
import { add, addTest, type Builder, connect, divert, headOf, keepEnds, type LooseEnd } from "./builder.ts";
import { declare, readLoopMacro } from "./declarations.ts";
import { read, readForEffect, readValue } from "./expressions.ts";
import { neverReturns } from "./library-effects.ts";
import { field, nameOf, wordsOf } from "./nodes.ts";
import { record, takeEffects } from "./places.ts";

function isEndless(builder: Builder, condition: SyntaxNode | undefined): boolean {
  if (!condition) return true;
  return (
    condition.last - condition.first < 3 && /^\(?([1-9]|true|TRUE)\)?$/.test(wordsOf(builder.file, condition).join(""))
  );
}

/** An `else if` chain is followed without recursion. */
function addIf(builder: Builder, outermost: SyntaxNode): void {
  const joined: LooseEnd[] = [];
  let node: SyntaxNode | undefined = outermost;
  while (node?.type === "if_statement" || node?.type === "macro_branch") {
    const body = field(node, "consequence") ?? field(node, "body");
    read(builder, field(node, "condition"));
    const otherwise = addTest(builder, "condition", headOf(builder, node, body));
    addStatement(builder, body);
    divert(builder, joined);
    builder.ends = [otherwise];
    node = field(node, "alternative")?.children[0];
  }
  addStatement(builder, node);
  keepEnds(builder, joined);
}

/** Adds a loop's body and joins its `continue`s to its end. Gives its `break`s. */
function addLoopBody(builder: Builder, body: SyntaxNode | undefined): LooseEnd[] {
  const { breaks, continues } = builder;
  const own: LooseEnd[] = [];
  builder.breaks = own;
  builder.continues = [];
  addStatement(builder, body);
  keepEnds(builder, builder.continues);
  builder.breaks = breaks;
  builder.continues = continues;
  return own;
}

function addLoop(builder: Builder, node: SyntaxNode): void {
  const body = field(node, "body");
  const head = headOf(builder, node, body);
  const addPart = (part: SyntaxNode | undefined): void => {
    readForEffect(builder, part);
    if (part) add(builder, part.type === "declaration" ? "declaration" : "expression", part, head);
  };
  addPart(field(node, "initializer"));
  const start = builder.nodes.length;
  const condition = field(node, "condition");
  if (node.type === "for_range_loop") declare(builder, node, "local");
  else if (node.type === "macro_loop" && condition) readLoopMacro(builder, condition);
  else read(builder, condition);
  const done = addTest(builder, "loop", head, node.type !== "for_range_loop" && isEndless(builder, condition));
  const breaks = addLoopBody(builder, body);
  addPart(field(node, "update"));
  connect(builder, builder.ends, start);
  builder.ends = [done, ...breaks];
}

function addDoLoop(builder: Builder, node: SyntaxNode): void {
  const start = builder.nodes.length;
  const body = field(node, "body");
  const condition = field(node, "condition");
  const breaks = addLoopBody(builder, body);
  read(builder, condition);
  const span = condition ? { first: condition.first - 1, last: condition.last } : headOf(builder, node, body);
  const done = addTest(builder, "loop", span, isEndless(builder, condition));
  if (wordsOf(builder.file, span).join("") !== "while(0)") connect(builder, builder.ends, start);
  builder.ends = [done, ...breaks];
}

function addSwitch(builder: Builder, node: SyntaxNode): void {
  const { breaks, selector } = builder;
  const body = field(node, "body");
  read(builder, field(node, "condition"));
  const own = { vertex: add(builder, "switch", headOf(builder, node, body)), hasDefault: false };
  builder.selector = own;
  builder.breaks = [];
  builder.ends = [];
  addStatement(builder, body);
  keepEnds(builder, builder.breaks);
  if (!own.hasDefault) builder.ends.push({ from: own.vertex, branch: "false" });
  builder.breaks = breaks;
  builder.selector = selector;
}

function addLabelled(builder: Builder, node: SyntaxNode): void {
  const statements = node.children.filter((child) => child.field !== "value" && child.field !== "label");
  const { selector } = builder;
  const label = field(node, "label");
  if (!label && selector) {
    builder.ends.push({ from: selector.vertex, branch: "case" });
    selector.hasDefault ||= !field(node, "value");
  }
  const vertex = add(builder, "label", headOf(builder, node, statements[0]));
  if (label) builder.labels.set(nameOf(builder.file, label), vertex);
  for (const statement of statements) addStatement(builder, statement);
}

/** Any call in the block may throw, and the handlers are tried in turn. The last is taken to match. */
function addTry(builder: Builder, node: SyntaxNode): void {
  const outer = builder.throws;
  const body = field(node, "body");
  let thrown = [addTest(builder, "condition", headOf(builder, node, body))];
  builder.throws = thrown;
  addStatement(builder, body);
  builder.throws = outer;
  const joined: LooseEnd[] = [];
  for (const clause of node.children.filter((child) => child.type === "catch_clause")) {
    const handler = field(clause, "body");
    divert(builder, joined);
    builder.ends = thrown;
    read(builder, field(clause, "parameters"));
    thrown = [addTest(builder, "condition", headOf(builder, clause, handler))];
    addStatement(builder, handler);
  }
  keepEnds(builder, joined);
}

function addJump(builder: Builder, node: SyntaxNode, kind: StatementKind, waiting: LooseEnd[]): void {
  read(builder, node);
  add(builder, kind, node);
  divert(builder, waiting);
}

function addGoto(builder: Builder, node: SyntaxNode): void {
  const label = field(node, "label");
  builder.gotos.push({ from: add(builder, "jump", node), label: label && nameOf(builder.file, label) });
  builder.ends = [];
}

function addExpression(builder: Builder, node: SyntaxNode): void {
  if (node.children.length === 0) return;
  readForEffect(builder, node);
  const call = builder.nodes[add(builder, "expression", node)].calls.at(-1);
  if (call?.token === node.first && neverReturns(call.name)) divert(builder, builder.returns);
}

function addDeclaration(builder: Builder, node: SyntaxNode): void {
  read(builder, node);
  add(builder, node.type === "unparsed_statement" ? "unparsed" : "declaration", node);
}

function addChildren(builder: Builder, node: SyntaxNode): void {
  for (const child of node.children) addStatement(builder, child);
}

type Adder = (builder: Builder, node: SyntaxNode) => void;

/** What these declare goes out of scope at their end. */
const scopedStatements = new Map<string, Adder>([
  ["compound_statement", addChildren],
  ["attributed_statement", addChildren],
  ["if_statement", addIf],
  ["macro_branch", addIf],
  ["while_statement", addLoop],
  ["for_statement", addLoop],
  ["for_range_loop", addLoop],
  ["macro_loop", addLoop],
  ["do_statement", addDoLoop],
  ["switch_statement", addSwitch],
  ["try_statement", addTry],
]);

const plainStatements = new Map<string, Adder>([
  ["expression_statement", addExpression],
  ["case_statement", addLabelled],
  ["labeled_statement", addLabelled],
  ["goto_statement", addGoto],
  ["return_statement", (builder, node) => addJump(builder, node, "return", builder.returns)],
  ["co_return_statement", (builder, node) => addJump(builder, node, "return", builder.returns)],
  ["throw_statement", (builder, node) => addJump(builder, node, "jump", builder.throws ?? builder.returns)],
  ["break_statement", (builder, node) => addJump(builder, node, "jump", builder.breaks)],
  ["continue_statement", (builder, node) => addJump(builder, node, "jump", builder.continues)],
]);

export function addStatement(builder: Builder, node: SyntaxNode | undefined): void {
  if (!node) return;
  const addScoped = scopedStatements.get(node.type);
  const scope = builder.scopes.open();
  (addScoped ?? plainStatements.get(node.type) ?? addDeclaration)(builder, node);
  if (addScoped) builder.scopes.close(scope);
}

/** A `({ … })` runs before the statement that holds it. One that may be skipped is read as a part of that statement. */
export function readBlock(builder: Builder, block: SyntaxNode): Variable | undefined {
  const scope = builder.scopes.open();
  let result: Variable | undefined;
  if (builder.conditional > 0) for (const statement of block.children) read(builder, statement);
  else {
    const outer = takeEffects(builder);
    for (const statement of block.children) {
      const value =
        statement === block.children.at(-1) && statement.type === "expression_statement" && statement.children[0];
      if (value) {
        result = builder.scopes.create("", "local");
        record(builder, "define", result, undefined, readValue(builder, value));
        add(builder, "expression", statement);
      } else addStatement(builder, statement);
    }
    builder.effects = outer;
  }
  builder.scopes.close(scope);
  return result;
}
