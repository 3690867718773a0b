/** What a call does to its arguments, when the callee is a part of the program. */

import { groupBy } from "../../base/collections.ts";
import type { Access, Variable } from "./accesses.ts";
import type { CallSite } from "./call-graph.ts";
import type { ControlFlow } from "./control-flow.ts";

/** Whether an access changes something of the caller's, through a pointer or reference parameter. */
export function writesBack({ mode, variable }: Access): boolean {
  return variable.storage === "parameter" && (mode === "store" || (variable.reference && mode !== "read"));
}

/** Each parameter in order, if the function's own statements write through it. */
export function writtenParameters({ nodes, variables }: ControlFlow): (Variable | undefined)[] {
  const writes = nodes.flatMap(({ kind, accesses }) => (kind === "parameter" ? [] : accesses.filter(writesBack)));
  const written = new Set(writes.map(({ variable }) => variable));
  return variables
    .filter(({ storage }) => storage === "parameter")
    .map((each) => (written.has(each) ? each : undefined));
}

function writesOf({ call, callee }: CallSite): Access[] {
  const parameters = callee.writtenParameters();
  return call.operands.flatMap(({ variable, member, bare, indirect, address }, position): Access[] => {
    const parameter = parameters[position];
    if (!parameter || !variable || address) return [];
    const mode = indirect || (bare && !parameter.reference) ? "store" : "update";
    return [{ mode, variable, member, sources: undefined }];
  });
}

/** A copy of the graph in which each of the call sites also makes its callee's writes. */
export function withCalleeWrites(flow: ControlFlow, sites: CallSite[]): ControlFlow {
  const nodes = flow.nodes.slice();
  for (const [vertex, here] of groupBy(sites, (site) => site.vertex)) {
    nodes[vertex] = { ...nodes[vertex], accesses: nodes[vertex].accesses.concat(here.flatMap(writesOf)) };
  }
  return { ...flow, nodes };
}
