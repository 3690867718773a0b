/** Samples of one origin, which no split may part. */

import type { Provenance } from "./sample.ts";

export type Link = readonly [number, number];

const originFields = ["group", "pair", "commit", "cve"] as const;

/** The connected components of `size` rows, numbered from 0 by first appearance (union-find with path halving). */
export function components(size: number, links: Iterable<Link>): Uint32Array {
  const parents = Uint32Array.from({ length: size }, (_, row) => row);
  const rootOf = (start: number): number => {
    let row = start;
    while (parents[row] !== row) {
      parents[row] = parents[parents[row]];
      row = parents[row];
    }
    return row;
  };
  for (const [a, b] of links) {
    const [first, second] = [rootOf(a), rootOf(b)];
    parents[Math.max(first, second)] = Math.min(first, second);
  }
  const numbers = new Uint32Array(size);
  let count = 0;
  for (let row = 0; row < size; row++) numbers[row] = parents[row] === row ? count++ : numbers[rootOf(row)];
  return numbers;
}

/** Links each row to the first one with the same value in one of the fields. A blank value links nothing. */
export function* sharedValues(
  samples: readonly Provenance[],
  fields: readonly ((typeof originFields)[number] | "project")[] = originFields,
): Generator<Link> {
  for (const field of fields) {
    const firstRows = new Map<string, number>();
    for (const [row, sample] of samples.entries()) {
      const value = sample[field]?.trim();
      if (!value) continue;
      const first = firstRows.get(value);
      if (first === undefined) firstRows.set(value, row);
      else yield [first, row];
    }
  }
}

/** Each sample's group: samples that share a `group`, pair, commit or CVE, directly or through others. */
export function originGroups(samples: readonly Provenance[]): Uint32Array {
  return components(samples.length, sharedValues(samples));
}
