/**
 * Near duplicates by Allamanis's rule (2019), on all tokens as in Croft et al. (2023): two samples of 20 tokens or
 * more match when their token sets have a Jaccard index of at least 0.8, and their multisets one of at least 0.7.
 *
 * The search compares few pairs. With each set ordered from its rarest word, two matching sets share a
 * word within the first fifth of both, so only those words are indexed (prefix filtering).
 */

import { range } from "../base/collections.ts";
import type { Subset } from "./corpus.ts";
import { createWordTable, packWords } from "./packing/words.ts";

const fewestTokens = 20;
const sketchWords = 4;

/**
 * The candidates that one query looks at, rarest word first. Only a large dataset with few distinct words has more.
 * There the bound keeps the time linear and loses little, since a match most likely shares the rarest words too.
 */
const mostCandidates = 6000;

export interface SearchOptions {
  /** Look at every candidate, so that no match is missed. */
  exhaustive?: boolean;
}

/** Bag i holds words[offsets[i] .. offsets[i + 1]), ascending. Words are numbered from the rarest. */
interface Bags {
  words: Uint32Array;
  counts: Uint32Array;
  offsets: Uint32Array;
  lengths: Uint32Array;
  /** 128 bits a bag, each word flipping one. Two sketches differ in no more bits than their sets do in words. */
  sketches: Int32Array;
  vocabularySize: number;
}

/** Rows count through the subsets' entries, one subset after another. */
export interface NearIndex {
  add: (row: number) => void;
  /** Up to `limit` of the added rows that match this one. */
  matches: (row: number, limit: number) => number[];
}

/** For each subset, its word ids → ids that all the subsets share. */
function sharedIds([first, ...others]: Subset[]): { ids: Uint32Array[]; size: number } {
  const identity = new Uint32Array(first.words.length).map((_, id) => id);
  if (others.length === 0) return { ids: [identity], size: identity.length };
  const table = createWordTable();
  return { ids: [first, ...others].map(({ words }) => packWords(words, table)), size: table.words.length };
}

/** For each subset, its word ids → ranks by the number of samples that hold the word. Also the sum of set sizes. */
function rankWords(subsets: Subset[]): { ranks: Uint32Array[]; vocabularySize: number; total: number } {
  const { ids, size } = sharedIds(subsets);
  const holders = new Uint32Array(size);
  const lastRow = new Uint32Array(size);
  let row = 0;
  let total = 0;
  for (const [s, { entries }] of subsets.entries()) {
    for (const { tokens } of entries) {
      row++;
      for (let i = 0; i < tokens.length; i++) {
        const id = ids[s][tokens[i]];
        if (lastRow[id] === row) continue;
        lastRow[id] = row;
        holders[id]++;
        total++;
      }
    }
  }
  // A counting sort: next[n] is the next free rank for a word with n holders.
  const next = new Uint32Array(row + 2);
  for (const count of holders) next[count + 1]++;
  for (let count = 1; count <= row; count++) next[count] += next[count - 1];
  const rankOf = holders.map((count) => next[count]++);
  return { ranks: ids.map((shared) => shared.map((id) => rankOf[id])), vocabularySize: size, total };
}

function bagsOf(subsets: Subset[]): Bags {
  const { ranks, vocabularySize, total } = rankWords(subsets);
  const rows = subsets.reduce((sum, { entries }) => sum + entries.length, 0);
  const [words, counts, offsets, lengths] = [total, total, rows + 1, rows].map((size) => new Uint32Array(size));
  const sketches = new Int32Array(rows * sketchWords);
  const tally = new Uint32Array(vocabularySize);
  let row = 0;
  let end = 0;
  for (const [s, { entries }] of subsets.entries()) {
    for (const { tokens } of entries) {
      for (let i = 0; i < tokens.length; i++) {
        const word = ranks[s][tokens[i]];
        if (tally[word]++ === 0) words[end++] = word;
      }
      words.subarray(offsets[row], end).sort();
      for (let i = offsets[row]; i < end; i++) {
        counts[i] = tally[words[i]];
        tally[words[i]] = 0;
        sketches[row * sketchWords + ((words[i] >>> 5) % sketchWords)] ^= 1 << words[i];
      }
      lengths[row] = tokens.length;
      offsets[++row] = end;
    }
  }
  return { words, counts, offsets, lengths, sketches, vocabularySize };
}

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function sketchDistance(sketches: Int32Array, a: number, b: number): number {
  let distance = 0;
  for (let i = 0; i < sketchWords; i++) {
    distance += countBits(sketches[a * sketchWords + i] ^ sketches[b * sketchWords + i]);
  }
  return distance;
}

/** shared / (x + y − shared) ≥ 0.8 is 9·shared ≥ 4(x + y), and ≥ 0.7 is 17·shared ≥ 7(x + y). */
function isMatch({ words, counts, offsets, lengths }: Bags, a: number, b: number): boolean {
  const endA = offsets[a + 1];
  const endB = offsets[b + 1];
  let sharedWords = 0;
  let sharedTokens = 0;
  for (let i = offsets[a], j = offsets[b]; i < endA && j < endB; ) {
    if (words[i] < words[j]) i++;
    else if (words[i] > words[j]) j++;
    else {
      sharedWords++;
      sharedTokens += Math.min(counts[i++], counts[j++]);
    }
  }
  const sizes = endA - offsets[a] + endB - offsets[b];
  return 9 * sharedWords >= 4 * sizes && 17 * sharedTokens >= 7 * (lengths[a] + lengths[b]);
}

export function createNearIndex(subsets: Subset[], { exhaustive }: SearchOptions = {}): NearIndex {
  const bags = bagsOf(subsets);
  const { words, offsets, lengths, sketches } = bags;
  /** For each word, triples of a row, its set's size, and how many of its words are this one or commoner. */
  const postings = new Array<number[] | undefined>(bags.vocabularySize).fill(undefined);
  const lastQuery = new Uint32Array(lengths.length);
  let query = 0;
  const sizeOf = (row: number): number => offsets[row + 1] - offsets[row];
  const prefixOf = (row: number): number => (lengths[row] < fewestTokens ? 0 : Math.floor(sizeOf(row) / 5) + 1);

  function add(row: number): void {
    for (let i = 0; i < prefixOf(row); i++) {
      const word = words[offsets[row] + i];
      postings[word] ??= [];
      postings[word].push(row, sizeOf(row), sizeOf(row) - i);
    }
  }

  function matches(row: number, limit: number): number[] {
    const found: number[] = [];
    const size = sizeOf(row);
    let budget = exhaustive ? Number.POSITIVE_INFINITY : 3 * mostCandidates;
    query++;
    for (let i = 0; i < prefixOf(row) && budget > 0; i++) {
      const list = postings[words[offsets[row] + i]] ?? [];
      const end = Math.min(list.length, budget);
      budget -= end;
      for (let k = 0; k < end; k += 3) {
        const other = list[k];
        const sizes = size + list[k + 1];
        // If this is the rarest word that they share, only it and the words after it can be shared.
        if (9 * Math.min(size - i, list[k + 2]) < 4 * sizes) continue;
        if (9 * sketchDistance(sketches, row, other) > sizes || lastQuery[other] === query) continue;
        lastQuery[other] = query;
        if (isMatch(bags, row, other) && found.push(other) === limit) return found;
      }
    }
    return found;
  }

  return { add, matches };
}

/**
 * For each row, an earlier row that it matches and that is itself an original, or else the row itself. Matches are
 * not chained, and only originals are indexed, so a cluster of thousands costs no more than its size.
 */
export function nearOriginals(samples: Subset, options: SearchOptions = {}): number[] {
  const index = createNearIndex([samples], options);
  return range(samples.entries.length).map((row) => {
    const [original = row] = index.matches(row, 1);
    if (original === row) index.add(row);
    return original;
  });
}

/** For each row of `queries`, a row of `reference` that it matches. */
export function nearMatchesIn(reference: Subset, queries: Subset): (number | undefined)[] {
  const index = createNearIndex([reference, queries]);
  const size = reference.entries.length;
  for (let row = 0; row < size; row++) index.add(row);
  return queries.entries.map((_, row) => index.matches(size + row, 1)[0]);
}
