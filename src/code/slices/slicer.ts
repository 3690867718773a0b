/** Slices across functions, as SySeVR assembles them: callers in front, and each callee after its call. */

import { groupBy } from "../../base/collections.ts";
import type { SliceStatement } from "../analysis.ts";
import type { FlowNode, Span } from "../flow/builder.ts";
import type { CallGraph, CallSite } from "../flow/call-graph.ts";
import { writesBack } from "../flow/callee-writes.ts";
import { type Direction, reach } from "../flow/dependences.ts";
import { field, readDeclarator } from "../flow/nodes.ts";
import { memoised, type ProgramFunction } from "../flow/procedure.ts";
import { filled } from "../graphs/digraph.ts";

/** Levels of callers, and of callees, that a slice takes in. */
const deepestCalls = 3;
const mostCallerChains = 8;
/** A slice of this many statements takes in no more callees. */
const mostExpanded = 2000;

/** Which dependences a slice follows from its anchor. */
export interface Recipe {
  backward: Exclude<Direction, "forwardData"> | undefined;
  forward: boolean;
}

/** A function's statements as slices print them, in order of position, and the place of each vertex among them. */
interface Listing {
  statements: SliceStatement[];
  ranks: number[];
  /** The functions that each statement calls, by its rank. */
  callees: Map<number, CallSite[]>;
}

export interface Slicer {
  callGraph: () => CallGraph;
  listingOf: (fn: ProgramFunction) => Listing;
  /** The ranks of what a callee adds: before the anchor (by either kind of backward search), and after it. */
  summaries: Record<Direction, (fn: ProgramFunction) => number[]>;
}

function listingOf(fn: ProgramFunction, sites: CallSite[]): Listing {
  const { file } = fn;
  const { nodes } = fn.flow();
  const spans = [...new Set(nodes.map((node) => node.shown))].sort((a, b) => a.first - b.first);
  const rankOf = new Map<Span, number>();
  for (const span of spans) rankOf.set(span, rankOf.size);
  const ranks = nodes.map((node) => rankOf.get(node.shown) as number);
  const statements = spans.map(({ first, last }) => ({ file, first, last, line: file.tokens[first].line }));
  const name = readDeclarator(field(fn.parsed.node, "declarator")).name;
  if (name) statements[0].line = file.tokens[name.first].line;
  return { statements, ranks, callees: groupBy(sites, (site) => ranks[site.vertex]) };
}

/** The ranks of the function's head and of the vertices, ascending, without repeats. */
function ranksOf({ ranks, statements }: Listing, vertices: number[]): number[] {
  const found: number[] = [];
  if (vertices.length * 32 < statements.length) {
    return [...new Set([0, ...vertices.map((vertex) => ranks[vertex])])].sort((a, b) => a - b);
  }
  const present = filled(statements.length, 0);
  for (const vertex of vertices) present[ranks[vertex]] = 1;
  for (let rank = 0; rank < present.length; rank++) if (rank === 0 || present[rank]) found.push(rank);
  return found;
}

function verticesWhere(fn: ProgramFunction, test: (node: FlowNode) => boolean): number[] {
  return fn.flow().nodes.flatMap((node, vertex) => (test(node) ? [vertex] : []));
}

/** Whether a statement hands something back to the caller: a result, or a write through a parameter. */
function givesBack({ kind, accesses }: FlowNode): boolean {
  return kind === "return" || (kind !== "parameter" && accesses.some(writesBack));
}

function summarise(fn: ProgramFunction, direction: Direction): number[] {
  const isSeed = direction === "forwardData" ? (node: FlowNode): boolean => node.kind === "parameter" : givesBack;
  const seeds = verticesWhere(fn, isSeed);
  const isWhole = /(?:^|::)(\w+)::~?\1$/.test(fn.parsed.name) || (direction === "forwardData" && seeds.length === 0);
  if (isWhole) return verticesWhere(fn, ({ kind }) => kind !== "exit" && kind !== "label");
  return reach(fn.dependences(), direction, seeds);
}

export function createSlicer(callGraph: () => CallGraph): Slicer {
  const listings = memoised((fn: ProgramFunction) => listingOf(fn, callGraph().sitesIn.get(fn) ?? []));
  const summary = (direction: Direction): ((fn: ProgramFunction) => number[]) =>
    memoised((fn: ProgramFunction) => ranksOf(listings(fn), summarise(fn, direction)));
  return {
    callGraph,
    listingOf: listings,
    summaries: {
      backward: summary("backward"),
      backwardData: summary("backwardData"),
      forwardData: summary("forwardData"),
    },
  };
}

/** One function's share of a slice. */
interface Part {
  fn: ProgramFunction;
  ranks: number[];
  /** The rank of the anchor, or in a caller of the call. */
  pivot: number;
  /** Whether the callers' values matter to it. */
  needsCallers: boolean;
}

function partAround(slicer: Slicer, fn: ProgramFunction, vertex: number, recipe: Recipe): Part {
  const listing = slicer.listingOf(fn);
  const dependences = fn.dependences();
  const { nodes } = fn.flow();
  const before = recipe.backward ? reach(dependences, recipe.backward, [vertex]) : [];
  const after = recipe.forward ? reach(dependences, "forwardData", [vertex]) : [];
  const isMethod = recipe.backward !== undefined && fn.parsed.name.includes("::");
  return {
    fn,
    ranks: ranksOf(listing, before.concat(after)),
    pivot: listing.ranks[vertex],
    needsCallers: isMethod || before.some((each) => nodes[each].kind === "parameter"),
  };
}

/** Each chain of call sites that leads to the first part of `chain`, outermost caller first. */
function* callerChains(slicer: Slicer, chain: Part[], recipe: Recipe): Generator<Part[]> {
  const [{ fn, needsCallers }] = chain;
  let extended = false;
  for (const { caller, vertex } of (needsCallers &&
    chain.length <= deepestCalls &&
    slicer.callGraph().sitesOf.get(fn)) ||
    []) {
    if (chain.some((part) => part.fn === caller)) continue;
    extended = true;
    yield* callerChains(slicer, [partAround(slicer, caller, vertex, { ...recipe, forward: false }), ...chain], recipe);
  }
  if (!extended) yield chain;
}

function assemble(slicer: Slicer, chain: Part[], recipe: Recipe, limits: Set<string>): SliceStatement[] {
  const statements: SliceStatement[] = [];
  const included = new Set(chain.map((part) => part.fn));
  const append = (
    fn: ProgramFunction,
    ranks: number[],
    directionAt: (rank: number) => Direction,
    depth: number,
  ): void => {
    const listing = slicer.listingOf(fn);
    for (const rank of ranks) {
      statements.push(listing.statements[rank]);
      if (listing.callees.size === 0 || depth >= deepestCalls) continue;
      for (const { callee } of listing.callees.get(rank) ?? []) {
        if (included.has(callee)) continue;
        if (statements.length >= mostExpanded) {
          limits.add(`a slice took in no more callees after ${mostExpanded} statements`);
          continue;
        }
        included.add(callee);
        const direction = directionAt(rank);
        append(callee, slicer.summaries[direction](callee), () => direction, depth + 1);
      }
    }
  };
  for (const { fn, ranks, pivot } of chain) {
    append(fn, ranks, (rank) => (rank <= pivot || !recipe.forward ? recipe.backward : undefined) ?? "forwardData", 0);
  }
  return statements;
}

/** The slices around one statement, one for each chain of callers. Each limit that is met is added to `limits`. */
export function sliceAround(
  slicer: Slicer,
  fn: ProgramFunction,
  vertex: number,
  recipe: Recipe,
  limits: Set<string>,
): SliceStatement[][] {
  const slices: SliceStatement[][] = [];
  for (const chain of callerChains(slicer, [partAround(slicer, fn, vertex, recipe)], recipe)) {
    if (slices.length === mostCallerChains) {
      limits.add(`an anchor was sliced for only its first ${mostCallerChains} chains of callers`);
      break;
    }
    slices.push(assemble(slicer, chain, recipe, limits));
  }
  return slices;
}
