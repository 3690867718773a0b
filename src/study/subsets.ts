/** Subsets of equal size and class balance that are low and high in one factor. */

import { mean } from "simple-statistics";
import { range } from "../base/collections.ts";
import { type Matrix, rowOf } from "../base/matrix.ts";
import { createRandom, draw, type Random, shuffled } from "../base/random.ts";
import { type Entry, labelsOf, type Subset } from "../datasets/corpus.ts";
import type { Parts } from "../datasets/parts.ts";
import { classDistances, dot, meanOfRows, rowsByLabel } from "../stats/distances.ts";
import { type CodeFactor, type Condition, codeFactors, type Factor, isCodeFactor, type Level } from "./factors.ts";

/** A corpus, and each sample's mean word2vec vector at unit length. */
export interface Space {
  corpus: Subset;
  units: Matrix;
}

type Sides = Record<Level, number[]>;

const codeValues: Record<CodeFactor, (entry: Entry) => number | undefined> = {
  length: ({ tokens }) => tokens.length,
  cyclomatic: ({ features }) => features?.cyclomatic,
  essential: ({ features }) => features?.essential,
  inputs: ({ features }) => features?.countInput,
  outputs: ({ features }) => features?.countOutput,
};

/** Samples of one class and neighbouring lengths. A third goes to each level, which holds length fixed. */
const blockSize = 9;

/**
 * Each level takes a third of a random pool that all conditions share, and has at most `size` training samples.
 * Test samples are selected for a code factor only: to select them by their labels would prove the effect by itself.
 */
export function drawSubsets(
  space: Space,
  split: Parts,
  condition: Condition,
  { size, seed }: { size: number; seed: number },
): Record<Level, Parts> {
  const labels = labelsOf(space.corpus);
  const share = Math.min(1, (3 * size) / split.train.length);
  const select = (part: keyof Parts, share: number): Sides => {
    const random = createRandom(seed, "subsets", part);
    const pool = rowsByLabel(labels, split[part]).map((rows) =>
      draw(random, rows, Math.max(3, Math.floor(share * rows.length))),
    );
    return selectSides(space, pool, condition, random);
  };
  const [train, validation] = [select("train", share), select("validation", Math.min(1, 2 * share))];
  const test = isCodeFactor(condition) ? select("test", 1) : { low: split.test, high: split.test };
  const partsAt = (level: Level): Parts => ({ train: train[level], validation: validation[level], test: test[level] });
  return { low: partsAt("low"), high: partsAt("high") };
}

/** `pool` holds each class's rows, in random order. */
function selectSides({ corpus, units }: Space, pool: number[][], condition: Condition, random: Random): Sides {
  const blocks = pool.flatMap((rows) => (condition === "length" ? [rows] : blocksByLength(corpus, rows, random)));
  const labelOf = (row: number): number => corpus.entries[row].sample.label;
  const means = pool.map((rows) => meanOfRows(units, rows));
  const closeness = (row: number, label: number): number => dot(rowOf(units, row), means[label]);
  const levelOf = (row: number): number => {
    // A sample that gave no function has no structure to speak of.
    if (isCodeFactor(condition)) return codeValues[condition](corpus.entries[row]) ?? 0;
    if (condition === "spread") return -closeness(row, labelOf(row));
    return condition === "separation" ? closeness(row, labelOf(row)) - closeness(row, 1 - labelOf(row)) : 0;
  };
  const ranked = blocks.map((block) =>
    block
      .map((row) => ({ row, level: levelOf(row) }))
      .sort((a, b) => a.level - b.level)
      .map(({ row }) => row),
  );
  const high = ranked.flatMap((block) => block.slice(block.length - thirdOf(block)));
  // The samples least like their own class would be separated again, the other way round.
  const low =
    condition === "separation"
      ? overlapping({ corpus, units }, shuffled(random, blocks))
      : ranked.flatMap((block) => block.slice(0, thirdOf(block)));
  return { low: low.sort((a, b) => a - b), high: high.sort((a, b) => a - b) };
}

function thirdOf(block: number[]): number {
  return Math.floor(block.length / 3);
}

function blocksByLength({ entries }: Subset, rows: number[], random: Random): number[][] {
  const sorted = rows.toSorted((a, b) => entries[a].tokens.length - entries[b].tokens.length);
  return range(Math.ceil(rows.length / blockSize)).map((i) =>
    shuffled(random, sorted.slice(i * blockSize, (i + 1) * blockSize)),
  );
}

/** A third of each block, each sample chosen to keep the gap between the classes' means, μ_A − μ_B, nearest to zero. */
function overlapping({ corpus, units }: Space, blocks: number[][]): number[] {
  const labelOf = (block: number[]): number => corpus.entries[block[0]].sample.label;
  const sizes = [0, 0];
  for (const block of blocks) sizes[labelOf(block)] += thirdOf(block);
  const centre = meanOfRows(units, blocks.flat());
  let gap = new Float64Array(units.columns);
  return blocks.flatMap((block) => {
    const step = (labelOf(block) ? 1 : -1) / sizes[labelOf(block)];
    const left = [...block];
    return range(thirdOf(block)).map(() => {
      const gaps = left.map((row) =>
        gap.map((value, d) => value + step * (units.data[row * units.columns + d] - centre[d])),
      );
      const widths = gaps.map((candidate) => dot(candidate, candidate));
      const best = widths.indexOf(Math.min(...widths));
      gap = gaps[best];
      return left.splice(best, 1)[0];
    });
  });
}

/** Every factor's value in the rows: means for the code factors, separation, and D_intra for spread. */
export function measureFactors({ corpus, units }: Space, rows: number[]): Record<Factor, number | null> {
  const { separation, dIntra } = classDistances(units, labelsOf(corpus), rows);
  const means = codeFactors.map((factor) => {
    const values = rows.flatMap((row) => codeValues[factor](corpus.entries[row]) ?? []);
    return [factor, values.length > 0 ? mean(values) : null];
  });
  return { separation, spread: dIntra, ...(Object.fromEntries(means) as Record<CodeFactor, number | null>) };
}
