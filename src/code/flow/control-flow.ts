/** A function's control-flow graph, with one vertex for each statement, condition and parameter. */

import type { ParsedFile, SyntaxNode } from "../syntax.ts";
import { noEffects, Scopes, type Variable } from "./accesses.ts";
import { add, type Builder, type FlowEdge, type FlowNode, headOf, keepEnds, type LooseEnd } from "./builder.ts";
import { declare } from "./declarations.ts";
import { read } from "./expressions.ts";
import { field, nameOf, parametersOf } from "./nodes.ts";
import { placeAt, type References, write } from "./places.ts";
import { addStatement, readBlock } from "./statements.ts";

/** The entry is the first vertex, and the exit the last. */
export interface ControlFlow {
  nodes: FlowNode[];
  edges: FlowEdge[];
  variables: Variable[];
  references: References;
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
    write(builder, placeAt(builder.scopes.global(nameOf(builder.file, name))), []);
    add(builder, "expression", initialiser);
  }
}

export function buildControlFlow(file: ParsedFile, definition: SyntaxNode): ControlFlow {
  const returns: LooseEnd[] = [];
  const builder: Builder = {
    file,
    scopes: new Scopes(),
    references: { membersRead: new Set(), membersSet: new Set(), types: new Set() },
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
  addStatement(builder, field(definition, "body"));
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
