/** Deals whole groups of rows into parts of given shares, so that every part has its share of each class. */

import { type Random, shuffled } from "../base/random.ts";

export interface Group {
  rows: number[];
  /** Number of rows with label 0, and with label 1. */
  sizes: [number, number];
}

interface Part {
  groups: Group[];
  /** Rows of each label that the part still lacks; negative once it has too many. */
  room: number[];
}

const labels = [0, 1];

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function classTotals(groups: readonly Group[]): number[] {
  return labels.map((label) => sum(groups.map((group) => group.sizes[label])));
}

/**
 * Greedy and stratified, largest group first. The first part takes what rounding leaves, and a group too large for any
 * part. Every part gets both classes if each class occurs in as many groups as there are parts.
 */
export function dealGroups(groups: readonly Group[], shares: readonly number[], random: Random): Group[][] {
  const totals = classTotals(groups);
  const quotas = shares.slice(1).map((share) => totals.map((total) => Math.round(share * total)));
  const rest = totals.map((total, label) => total - sum(quotas.map((quota) => quota[label])));
  const parts: Part[] = [rest, ...quotas].map((room) => ({ groups: [], room }));
  for (const group of shuffled(random, groups).sort((a, b) => b.rows.length - a.rows.length)) {
    const part = drawPart(parts, group, random) ?? leastOverfilled(parts, group, totals);
    part.groups.push(group);
    for (const label of labels) part.room[label] -= group.sizes[label];
  }
  const dealt = parts.map((part) => part.groups);
  for (const label of labels) supplyClass(dealt, label);
  return dealt;
}

/** One of the parts that have room for the group, with odds in proportion to that room. */
function drawPart(parts: Part[], { sizes }: Group, random: Random): Part | undefined {
  const weights = parts.map(({ room }) =>
    labels.every((label) => sizes[label] === 0 || sizes[label] <= room[label])
      ? sizes[0] * room[0] + sizes[1] * room[1]
      : 0,
  );
  let left = random() * sum(weights);
  return parts.find((_, i) => {
    left -= weights[i];
    return left < 0;
  });
}

/** The part whose squared distance from its quotas, as shares of each class, grows least. */
function leastOverfilled(parts: Part[], { sizes }: Group, totals: number[]): Part {
  const gain = ({ room }: Part): number =>
    sum(labels.map((label) => (sizes[label] * room[label]) / Math.max(1, totals[label]) ** 2));
  return parts.reduce((best, part) => (gain(part) > gain(best) ? part : best));
}

/** Moves to each part without the class the smallest group that another part can spare. */
function supplyClass(parts: Group[][], label: number): void {
  const holders = (part: Group[], of: number): Group[] => part.filter((group) => group.sizes[of] > 0);
  for (const part of parts) {
    if (holders(part, label).length > 0) continue;
    const spares = parts.flatMap((donor) => {
      const [same, other] = [holders(donor, label), holders(donor, 1 - label)];
      const spare = same.length > 1 ? same.filter((group) => other.length > 1 || group !== other[0]) : [];
      return spare.map((group) => ({ donor, group }));
    });
    if (spares.length === 0) return;
    const { donor, group } = spares.reduce((a, b) => (b.group.rows.length < a.group.rows.length ? b : a));
    donor.splice(donor.indexOf(group), 1);
    part.push(group);
  }
}

/** Cuts groups, in their order, into runs as near to the shares as leaves both classes in each run. */
export function cutGroups(groups: readonly Group[], shares: readonly number[]): Group[][] {
  if (shares.length === 1) return [[...groups]];
  const target = (sum(classTotals(groups)) * shares[0]) / sum(shares);
  let nearest = 0;
  for (let size = 0; nearest < groups.length && size + groups[nearest].rows.length / 2 <= target; nearest++) {
    size += groups[nearest].rows.length;
  }
  const latest = groups.length - lengthOfRuns(groups.toReversed(), shares.length - 1);
  const cut = Math.max(lengthOfRuns(groups, 1), Math.min(nearest, latest));
  return [groups.slice(0, cut), ...cutGroups(groups.slice(cut), shares.slice(1))];
}

/** How many groups from the start make `runs` runs that each hold both classes; all of them if they do not. */
function lengthOfRuns(groups: readonly Group[], runs: number): number {
  let end = 0;
  for (let run = 0; run < runs; run++) {
    const missing = new Set(labels);
    for (; missing.size > 0 && end < groups.length; end++) {
      for (const label of labels) if (groups[end].sizes[label] > 0) missing.delete(label);
    }
  }
  return end;
}
