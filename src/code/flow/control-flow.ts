/**
 * A function's control-flow graph, with one vertex for each statement, condition and parameter. Statements are added
 * in order, and each takes over the loose ends that those before it left.
 */

import type { Branch, StatementKind } from "../analysis.ts";
import type { ParsedFile, SyntaxNode } from "../syntax.ts";
import { type Effects, noEffects, Scopes, type Variable } from "./accesses.ts";
import { declare, readLoopMacro } from "./declarations.ts";
import { type Reader, type References, read, readForEffect, readValue, record, takeEffects } from "./expressions.ts";
import { neverReturns } from "./library-effects.ts";
import { field, nameOf, parametersOf, wordsOf } from "./nodes.ts";

export interface Span {
  first: number;
  last: number;
}

export interface FlowNode extends Span, Effects {
  kind: StatementKind;
  /** What a slice prints for it: the function's head for a parameter, a `for` loop's head for each of its parts. */
  shown: Span;
}

export interface FlowEdge {
  from: number;
  to: number;
  /** "never" is the way out of an endless loop. It carries no data, but makes the loop control its body. */
  branch: Branch | "never" | undefined;
}

/** The entry is the first vertex, and the exit the last. */
export interface ControlFlow {
  nodes: FlowNode[];
  edges: FlowEdge[];
  variables: Variable[];
  references: References;
}

type LooseEnd = Omit<FlowEdge, "to">;

interface Builder extends Reader {
  nodes: FlowNode[];
  edges: FlowEdge[];
  /** The edges that lead to whatever comes next. */
  ends: LooseEnd[];
  /** Edges that wait for the end of the innermost loop or switch, its next round, its handler, and the exit. */
  breaks: LooseEnd[];
  continues: LooseEnd[];
  throws: LooseEnd[] | undefined;
  returns: LooseEnd[];
  selector: { vertex: number; hasDefault: boolean } | undefined;
  labels: Map<string, number>;
  gotos: { from: number; label: string | undefined }[];
}

function connect(builder: Builder, ends: LooseEnd[], to: number): void {
  for (const { from, branch } of ends) builder.edges.push({ from, to, branch });
}

function keepEnds(builder: Builder, ends: LooseEnd[]): void {
  for (const end of ends) builder.ends.push(end);
}

function divert(builder: Builder, waiting: LooseEnd[]): void {
  for (const end of builder.ends) waiting.push(end);
  builder.ends = [];
}

/** Adds a vertex that does all that has been read since the last one. */
function add(builder: Builder, kind: StatementKind, span: Span, shown = span): number {
  const { accesses, calls, declared } = takeEffects(builder);
  const vertex = builder.nodes.push({ kind, first: span.first, last: span.last, shown, accesses, calls, declared }) - 1;
  connect(builder, builder.ends, vertex);
  builder.ends = [{ from: vertex, branch: undefined }];
  if (calls.length > 0) builder.throws?.push({ from: vertex, branch: "exception" });
  return vertex;
}

/** Adds a test, goes on along its true edge, and gives its false edge. */
function addTest(builder: Builder, kind: StatementKind, span: Span, endless = false): LooseEnd {
  const from = add(builder, kind, span);
  builder.ends = [{ from, branch: "true" }];
  return { from, branch: endless ? "never" : "false" };
}

/** The part of a statement that comes before its body. */
function headOf(builder: Builder, node: SyntaxNode, body: SyntaxNode | undefined): Span {
  let last = body ? Math.max(node.first, body.first - 1) : node.last;
  while (last > node.first && builder.file.hidden[last]) last--;
  return { first: node.first, last };
}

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
  for (const clause of node.children.filter((child) => child.type.endsWith("_clause"))) {
    const handler = field(clause, "body");
    if (clause.type === "seh_finally_clause") keepEnds(builder, thrown);
    else {
      divert(builder, joined);
      builder.ends = thrown;
      for (const part of clause.children) if (part !== handler) read(builder, part);
      thrown = [addTest(builder, "condition", headOf(builder, clause, handler))];
    }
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

function addSimple(builder: Builder, node: SyntaxNode, kind: StatementKind): void {
  readForEffect(builder, node);
  const { calls } = builder.nodes[add(builder, kind, node)];
  const isBareCall = node.children[0]?.type === "call_expression" && calls.at(-1)?.token === node.first;
  if (isBareCall && neverReturns(calls[calls.length - 1].name)) divert(builder, builder.returns);
}

function addScoped(builder: Builder, node: SyntaxNode, addParts: (builder: Builder, node: SyntaxNode) => void): void {
  const scope = builder.scopes.open();
  addParts(builder, node);
  builder.scopes.close(scope);
}

function addChildren(builder: Builder, node: SyntaxNode): void {
  for (const child of node.children) addStatement(builder, child);
}

const compoundStatements = new Map([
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
  ["seh_try_statement", addTry],
]);

function addStatement(builder: Builder, node: SyntaxNode | undefined): void {
  if (!node) return;
  const addParts = compoundStatements.get(node.type);
  if (addParts) addScoped(builder, node, addParts);
  else if (node.type === "expression_statement") {
    if (node.children.length > 0) addSimple(builder, node, "expression");
  } else if (node.type === "case_statement" || node.type === "labeled_statement") addLabelled(builder, node);
  else if (node.type === "return_statement" || node.type === "co_return_statement")
    addJump(builder, node, "return", builder.returns);
  else if (node.type === "throw_statement") addJump(builder, node, "jump", builder.throws ?? builder.returns);
  else if (node.type === "break_statement") addJump(builder, node, "jump", builder.breaks);
  else if (node.type === "continue_statement") addJump(builder, node, "jump", builder.continues);
  else if (node.type === "goto_statement") addGoto(builder, node);
  else
    addSimple(builder, node, node.type === "unparsed_statement" || node.type === "ERROR" ? "unparsed" : "declaration");
}

/** A `({ … })` runs before the statement that holds it. One that may be skipped is read as a part of that statement. */
function readBlock(builder: Builder, block: SyntaxNode): Variable | undefined {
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

/** Adds the entry, the parameters and a constructor's initialisers. */
function addHead(builder: Builder, definition: SyntaxNode): void {
  const initialisers = definition.children.find((child) => child.type === "field_initializer_list");
  const head = headOf(builder, definition, initialisers ?? field(definition, "body"));
  add(builder, "entry", head);
  for (const parameter of parametersOf(definition)) {
    declare(builder, parameter, "parameter");
    if (builder.effects.accesses.length > 0) add(builder, "parameter", parameter, head);
  }
  for (const initialiser of initialisers?.children ?? []) {
    const [name, ...values] = initialiser.children;
    if (!name) continue;
    for (const value of values) read(builder, value);
    const member = builder.scopes.global(nameOf(builder.file, name));
    builder.references.set.add(member);
    record(builder, "define", member);
    add(builder, "expression", initialiser);
  }
}

export function buildControlFlow(file: ParsedFile, definition: SyntaxNode): ControlFlow {
  const returns: LooseEnd[] = [];
  const builder: Builder = {
    file,
    scopes: new Scopes(),
    references: { read: new Set(), set: new Set(), membersRead: new Set(), membersSet: new Set(), types: new Set() },
    effects: noEffects(),
    conditional: 0,
    readBlock: (block) => readBlock(builder, block),
    nodes: [],
    edges: [],
    ends: [],
    breaks: returns,
    continues: returns,
    throws: undefined,
    returns,
    selector: undefined,
    labels: new Map(),
    gotos: [],
  };
  addHead(builder, definition);
  addStatement(
    builder,
    field(definition, "body") ?? definition.children.find((child) => child.type === "try_statement"),
  );
  keepEnds(builder, returns);
  const exit = add(builder, "exit", { first: definition.last, last: definition.last });
  // A computed goto, or one whose label is lost, is taken to leave the function.
  for (const { from, label } of builder.gotos) {
    builder.edges.push({ from, to: builder.labels.get(label ?? "") ?? exit, branch: undefined });
  }
  return {
    nodes: builder.nodes,
    edges: builder.edges,
    variables: builder.scopes.variables,
    references: builder.references,
  };
}
