/** The tokens and syntax trees that parsing gives and every analysis reads. */

export interface Token {
  /** A directive is one token from its `#` to its end. */
  kind: "identifier" | "keyword" | "number" | "string" | "character" | "punctuation" | "directive" | "comment";
  text: string;
  /** Offsets into the source text; `end` is exclusive. */
  start: number;
  end: number;
  /** 1-based line of the token's first character. */
  line: number;
}

/**
 * A named node of tree-sitter's C and C++ grammars, as plain data. Anonymous nodes (operators, keywords, punctuation)
 * are not children: read them from the file's tokens.
 *
 * Repair adds three types:
 * - `macro_loop` and `macro_branch`, for a macro that heads a statement. Fields: `condition` (the macro's use),
 *   `body`, and for a branch `alternative` (an `else_clause`).
 * - `unparsed_statement`, a leaf that stands for text that could not be parsed.
 *
 * Literals are leaves. Depth is limited (parsing/limits.ts) except along a chain of `else if`: follow those in a loop.
 */
export interface SyntaxNode {
  type: string;
  /** The grammar's name for this node's role in its parent. */
  field: string | undefined;
  /** The node covers the file's tokens[first..last], both included. */
  first: number;
  last: number;
  children: SyntaxNode[];
}

/**
 * - clean: parsed as written, directives aside.
 * - repaired: no error is left once macros are rewritten and `#if` arms chosen, and no statement was blanked.
 * - partial: a function was recovered, less some statements or its end.
 * - failed: no function was recovered.
 */
export type ParseStatus = "clean" | "repaired" | "partial" | "failed";

export interface SourceFile {
  path: string;
  text: string;
}

export interface ParsedFunction {
  /** With its class, for a method: `Ring::reset`. */
  name: string;
  /** A `function_definition`, from the first token of its head to its closing brace. */
  node: SyntaxNode;
  startLine: number;
  endLine: number;
  parse: Exclude<ParseStatus, "failed">;
}

export interface ParsedFile extends SourceFile {
  /** Every token but the comments. */
  tokens: Token[];
  /** 1 for each token that the parser was not shown: a directive, an unchosen `#if` arm, an annotation macro. */
  hidden: Uint8Array;
  root: SyntaxNode;
  functions: ParsedFunction[];
  parse: ParseStatus;
  /** Set when the file is past a size or nesting limit, and says which. Its status is then "failed". */
  refused?: string;
}
