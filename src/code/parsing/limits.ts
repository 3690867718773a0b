/** The sizes past which a file is refused. */

export const limits = {
  characters: 16_000_000,
  tokens: 2_000_000,
  /** Scopes, statements and expressions inside one another. Each chained operator counts; `else if` does not. */
  nesting: 1000,
  /** Branches in a chain of `else if`. The tree nests them, so code that walks it must follow them in a loop. */
  chain: 20_000,
  /** Tokens of one statement, not counting its arguments, subscripts, blocks and runs of string literals. */
  statement: 10_000,
  /** Steps of work for each token. Ordinary code takes under ten. */
  effort: 200,
};

/** Thrown inside the parser, and turned into `ParsedFile.refused`. */
export class Refusal extends Error {}

export function refuse(limit: number, unit: string): never {
  throw new Refusal(`more than ${limit.toLocaleString("en")} ${unit}`);
}
