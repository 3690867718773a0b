/** What analysis tells about a function. */

import type { ParsedFile } from "./syntax.ts";

/** The paper's five code features, counted as SciTools Understand counts them, and lines of code. */
export interface Features {
  cyclomatic: number;
  /** Cyclomatic complexity with each `&&` and `||` counted too. */
  strictCyclomatic: number;
  essential: number;
  /** Physical lines, blanks and comments included. */
  lines: number;
  /** Lines that hold a token. */
  codeLines: number;
  countInput: number;
  countOutput: number;
}

/** SySeVR's anchors: a sensitive function call, an array, a pointer, an arithmetic expression. */
export const anchorKinds = ["FC", "AU", "PU", "AE"] as const;
export type AnchorKind = (typeof anchorKinds)[number];

export const statementKinds = [
  "entry",
  "exit",
  "parameter",
  "declaration",
  "expression",
  "condition",
  "loop",
  "switch",
  "return",
  "jump",
  "label",
  "unparsed",
] as const;
export type StatementKind = (typeof statementKinds)[number];

export const edgeKinds = ["flow", "data", "control", "dominates", "postDominates"] as const;
export type EdgeKind = (typeof edgeKinds)[number];

/** Why control takes an edge: a test's outcome, a matching `case`, or a call that throws. */
export type Branch = "true" | "false" | "case" | "exception";

/** A statement, a condition with its keyword, a parameter, or the function's head (the entry). */
export interface GraphStatement {
  kind: StatementKind;
  /** It covers the file's tokens[first..last]. */
  first: number;
  last: number;
}

/** `dominates` and `postDominates` edges run from the immediate (post-)dominator. */
export interface GraphEdge {
  from: number;
  to: number;
  kind: EdgeKind;
  branch?: Branch;
}

/** The entry is the first statement, and the exit the last. */
export interface StatementGraph {
  statements: GraphStatement[];
  edges: GraphEdge[];
  /** The limits that cut the graph, in words. Empty if it is whole. */
  limits: string[];
}

/** All the slices of a program share one such object for each statement, so it can key a map. */
export interface SliceStatement {
  file: ParsedFile;
  /** It covers file.tokens[first..last]. */
  first: number;
  last: number;
  /** Its first line; for a function's head, the line of the name. */
  line: number;
}

export interface Slice {
  kind: AnchorKind;
  /** The name called or declared; for AE, the statement's text. */
  anchor: string;
  /** The line of the anchor's statement. */
  line: number;
  /** The anchor's statement, as an index into `statements`. */
  anchorStatement: number;
  /** The anchor's token, as an index into the tokens of its file. */
  anchorToken: number;
  statements: SliceStatement[];
}

/** VulDeePecker's code gadget. */
export interface Gadget extends Slice {
  direction: "backward" | "forward";
}

export interface Slicing<T extends Slice = Slice> {
  slices: T[];
  /** The limits that left slices or statements out, in words. Empty if nothing was. */
  limits: string[];
}
