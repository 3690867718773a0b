/** The sizes past which a file is refused. */

export const limits = {
  characters: 16_000_000,
  tokens: 2_000_000,
  /** Statements, scopes and brackets inside one another. A chain of `else if` counts once. */
  nesting: 256,
  /** Levels of the syntax tree, where each `else if` takes two and each chained operator one. */
  depth: 1000,
  /** Steps of work for each token. Ordinary code takes under ten. */
  effort: 200,
};

/** Thrown inside the parser, and turned into `ParsedFile.refused`. */
export class Refusal extends Error {}

export function refuse(limit: number, unit: string): never {
  throw new Refusal(`more than ${limit.toLocaleString("en")} ${unit}`);
}
