/** One function of a program, with its analyses. Each is made when it is first asked for, and kept. */

import type { ParsedFile, ParsedFunction } from "../syntax.ts";
import { buildControlFlow, type ControlFlow } from "./control-flow.ts";
import { buildDependences, type Dependences } from "./dependences.ts";

export interface ProgramFunction {
  file: ParsedFile;
  parsed: ParsedFunction;
  flow: () => ControlFlow;
  dependences: () => Dependences;
}

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export function memoised<K extends object, T>(make: (key: K) => T): (key: K) => T {
  const made = new Map<K, T>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}

export function programFunction(file: ParsedFile, parsed: ParsedFunction): ProgramFunction {
  const flow = once(() => buildControlFlow(file, parsed.node));
  return { file, parsed, flow, dependences: once(() => buildDependences(flow())) };
}
