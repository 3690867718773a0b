/**
 * Stems stand in for rare words. C has no namespaces, so a name's start tells its module: a model that never met
 * `virtio_net_reset` often enough may still know `virtio_net_*`.
 */

import type { WordIds } from "../datasets/corpus.ts";

/** A stem ends after `_`, before a capital or a space, or after the `0x` or the quote that starts a literal. */
const stemEnd = /_(?=[^_])|[a-z](?=[A-Z])|\w(?= )|^0x|^"/g;
const longestStem = 40;

/** Longest first. */
export function stemsOf(word: string): string[] {
  const ends = [...word.slice(0, longestStem + 1).matchAll(stemEnd)];
  return ends.map((end) => `${word.slice(0, end.index + end[0].length)}*`).reverse();
}

export function isStem(word: string): boolean {
  return /[\w"]\*$/.test(word);
}

/** For each word that is not `known`, its longest stem that `minSamples` sequences hold in such words. Sorted. */
export function commonStems(
  words: readonly string[],
  sequences: readonly WordIds[],
  known: ReadonlySet<string>,
  minSamples: number,
): string[] {
  const rare = new Map<number, string[]>();
  const isKnown = words.map((word) => known.has(word));
  const holders = new Map<string, number>();
  for (const sequence of sequences) {
    const held = new Set<string>();
    for (const id of sequence) {
      if (isKnown[id]) continue;
      const stems = rare.get(id) ?? stemsOf(words[id]);
      rare.set(id, stems);
      for (const stem of stems) held.add(stem);
    }
    for (const stem of held) holders.set(stem, (holders.get(stem) ?? 0) + 1);
  }
  const isCommon = (stem: string): boolean => (holders.get(stem) ?? 0) >= minSamples && !known.has(stem);
  return [...new Set([...rare.values()].flatMap((stems) => stems.find(isCommon) ?? []))].sort();
}
