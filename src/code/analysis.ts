/** What analysis tells about a function. */

/** The paper's five code features, counted as SciTools Understand counts them, and lines of code. */
export interface Features {
  cyclomatic: number;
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
