/**
 * Matches calls with the functions of a program, by name, without headers or types. A call that could mean several
 * functions means the nearest: in the caller's file, or else in the file whose path is most like it.
 */

import { groupBy } from "../../base/collections.ts";
import type { ParsedFile } from "../syntax.ts";
import type { Call } from "./accesses.ts";
import { field, ownName, readDeclarator, withoutTemplateArguments, wordsOf } from "./nodes.ts";
import { once, type ProgramFunction } from "./procedure.ts";
import type { Symbols } from "./symbols.ts";

export interface CallSite {
  caller: ProgramFunction;
  /** The calling statement, in the caller's control-flow graph. */
  vertex: number;
  call: Call;
  callee: ProgramFunction;
}

export interface CallGraph {
  sitesIn: Map<ProgramFunction, CallSite[]>;
  sitesOf: Map<ProgramFunction, CallSite[]>;
}

interface Definition {
  fn: ProgramFunction;
  /** With its namespaces and class. */
  name: string;
  arity: number;
}

/** The definitions that share a name. `exported` are those that other files can call, in order of path. */
interface Namesakes {
  byFile: Map<ParsedFile, Definition[]>;
  exported: Definition[];
}

type Index = Map<string, Namesakes>;

function describe(fn: ProgramFunction, symbols: Symbols): Definition {
  const { node, name } = fn.parsed;
  const namespace = symbols.namespaces.get(node.first) ?? "";
  const parameters = readDeclarator(field(node, "declarator")).parameters?.children ?? [];
  const arity = parameters.filter(({ first, last }) => first < last || fn.file.tokens[first].text !== "void").length;
  return { fn, name: withoutTemplateArguments(name.startsWith(namespace) ? name : namespace + name), arity };
}

function isStatic({ file, parsed }: ProgramFunction): boolean {
  const { node, name } = parsed;
  const head = { first: node.first, last: field(node, "declarator")?.first ?? node.first };
  return !name.includes("::") && !/\.h\w*$/i.test(file.path) && wordsOf(file, head).includes("static");
}

function indexBy(definitions: Definition[], keyOf: (definition: Definition) => string): Index {
  const index: Index = new Map();
  for (const [key, group] of groupBy(definitions, keyOf)) {
    const exported = group.filter(({ fn }) => !isStatic(fn));
    exported.sort((a, b) => Number(a.fn.file.path > b.fn.file.path) - Number(a.fn.file.path < b.fn.file.path));
    index.set(key, { byFile: groupBy(group, ({ fn }) => fn.file), exported });
  }
  return index;
}

function sharedPrefix(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** How many namesakes on each side of the caller's path are compared. */
const nearby = 8;

function nearest(namesakes: Namesakes | undefined, file: ParsedFile, arity: number): ProgramFunction | undefined {
  if (!namesakes) return undefined;
  let candidates = namesakes.byFile.get(file);
  if (!candidates) {
    const { exported } = namesakes;
    let low = 0;
    for (let high = exported.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (exported[middle].fn.file.path < file.path) low = middle + 1;
      else high = middle;
    }
    const likeness = ({ fn }: Definition): number => sharedPrefix(fn.file.path, file.path);
    candidates = exported.slice(Math.max(0, low - nearby), low + nearby).sort((a, b) => likeness(b) - likeness(a));
  }
  return (candidates.find((candidate) => candidate.arity === arity) ?? candidates[0])?.fn;
}

interface Indexes {
  byName: Index;
  /** Functions in a class or a namespace, by their own name. */
  members: Index;
  /** The own names of those classes and namespaces. */
  owners: Set<string>;
}

function sitesIn(caller: Definition, { byName, members, owners }: Indexes): CallSite[] {
  const { file, parsed, flow } = caller.fn;
  // A name is looked up from the caller's own class or namespace outwards.
  const scopes = caller.name.split("::").map((_, depth, parts) =>
    parts
      .slice(0, parts.length - 1 - depth)
      .map((part) => `${part}::`)
      .join(""),
  );
  const inScope = (name: string, arity: number): ProgramFunction | undefined => {
    const scope = scopes.find((prefix) => byName.has(prefix + name));
    return scope === undefined ? undefined : nearest(byName.get(scope + name), file, arity);
  };
  const classesNamed = once(() =>
    [...new Set(wordsOf(file, parsed.node))].filter((word) => owners.has(word)).reverse(),
  );

  const resolve = ({ name, method, operands: { length: arity } }: Call): ProgramFunction | undefined => {
    // The object's class is unknown, so try the classes that the caller names, the last first.
    for (const owner of method && (name === "~" || members.has(name)) ? classesNamed() : []) {
      const found = inScope(`${owner}::${name === "~" ? `~${owner}` : name}`, arity);
      if (found) return found;
    }
    const found = method ? undefined : (inScope(name, arity) ?? inScope(`${name}::${ownName(name)}`, arity));
    const namesakes = members.get(ownName(name));
    return found ?? (namesakes?.exported.length === 1 && !isC(file) ? namesakes.exported[0].fn : undefined);
  };

  const sites: CallSite[] = [];
  for (const [vertex, { calls }] of flow().nodes.entries()) {
    for (const call of calls) {
      const callee = resolve(call);
      if (callee && callee !== caller.fn) sites.push({ caller: caller.fn, vertex, call, callee });
    }
  }
  return sites;
}

function isC(file: ParsedFile): boolean {
  return file.path.endsWith(".c");
}

/** Direct recursion is left out: a function is neither its own caller nor its own callee. */
export function buildCallGraph(functions: ProgramFunction[], symbolsOf: (file: ParsedFile) => Symbols): CallGraph {
  if (functions.length < 2) return { sitesIn: new Map(), sitesOf: new Map() };
  const definitions = functions.map((fn) => describe(fn, symbolsOf(fn.file)));
  const qualified = definitions.filter(({ name }) => name.includes("::"));
  const indexes = {
    byName: indexBy(definitions, ({ name }) => name),
    members: indexBy(qualified, ({ name }) => ownName(name)),
    owners: new Set(qualified.map(({ name }) => name.split("::").at(-2) ?? "")),
  };
  const sites = definitions.flatMap((definition) => sitesIn(definition, indexes));
  return { sitesIn: groupBy(sites, (site) => site.caller), sitesOf: groupBy(sites, (site) => site.callee) };
}
