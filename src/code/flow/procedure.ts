/** One function of a program, with its analyses. Each is made when it is first asked for, and kept. */

import type { ParsedFile, ParsedFunction } from "../syntax.ts";
import type { Variable } from "./accesses.ts";
import type { CallGraph } from "./call-graph.ts";
import { withCalleeWrites, writtenParameters } from "./callee-writes.ts";
import { buildControlFlow, type ControlFlow } from "./control-flow.ts";
import { buildDependences, type Dependences } from "./dependences.ts";

export interface ProgramFunction {
  file: ParsedFile;
  parsed: ParsedFunction;
  flow: () => ControlFlow;
  writtenParameters: () => (Variable | undefined)[];
  dependences: () => Dependences;
}

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export function memoised<K, T>(make: (key: K) => T): (key: K) => T {
  const made = new Map<K, T>();
  return (key) => {
    let value = made.get(key);
    if (value === undefined) {
      value = make(key);
      made.set(key, value);
    }
    return value;
  };
}

export function programFunction(file: ParsedFile, parsed: ParsedFunction, callGraph: () => CallGraph): ProgramFunction {
  const flow = once(() => buildControlFlow(file, parsed.node));
  const fn: ProgramFunction = {
    file,
    parsed,
    flow,
    writtenParameters: once(() => writtenParameters(flow())),
    dependences: once(() => buildDependences(withCalleeWrites(flow(), callGraph().sitesIn.get(fn) ?? []))),
  };
  return fn;
}
