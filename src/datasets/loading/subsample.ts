/** A seeded subsample of whole origin groups, drawn before anything is parsed. */

import { groupBy, range } from "../../base/collections.ts";
import { createRandom, shuffled } from "../../base/random.ts";
import { originGroups } from "../groups.ts";
import type { Material } from "../item.ts";
import type { Drop, Provenance } from "../sample.ts";

/** A split needs each class in this many groups. */
const leastGroups = 3;

/** A line that starts in the margin and ends a parameter list, with a brace to follow. */
const functionHead = /^\w[^;\n]{0,300}\)\s{0,20}\{/gm;

/** The number of samples that an item will give; for a program, an estimate. */
function weightOf(item: Material): number {
  if (item.kind !== "program") return item.kind === "pair" ? 2 : 1;
  return Math.max(1, item.files.flatMap(({ text }) => text.match(functionHead) ?? []).length);
}

function originOf(item: Material): Provenance {
  return item.kind === "sample" ? item.sample : item.provenance;
}

/** A program that is left out is never cut into functions, so it counts as one. */
function dropsOf(item: Material): Drop[] {
  const drop: Drop = { reason: "not-sampled", where: item.kind === "sample" ? item.sample.id : item.id };
  return item.kind === "pair" ? [drop, drop] : [drop];
}

/** About `limit` samples in their first order. More only where a class would otherwise be too rare to split. */
export function subsample(items: Material[], limit: number, seed: number): { chosen: Material[]; drops: Drop[] } {
  const origins = originGroups(items.map(originOf));
  const groups = shuffled(
    createRandom(seed, "subsample"),
    groupBy(range(items.length), (i) => origins[i]).values(),
  ).map((members) => ({ members, size: members.reduce((size, i) => size + weightOf(items[i]), 0), taken: false }));
  let room = limit;
  for (const group of groups) {
    group.taken = group.size <= room;
    if (group.taken) room -= group.size;
  }
  for (const label of [0, 1]) {
    const mayHold = (item: Material): boolean => item.kind !== "sample" || item.sample.label === label;
    const holders = groups.filter(({ members }) => members.some((i) => mayHold(items[i])));
    holders.sort((a, b) => Number(b.taken) - Number(a.taken) || a.size - b.size);
    for (const group of holders.slice(0, leastGroups)) group.taken = true;
  }
  const taken = new Set(groups.flatMap((group) => (group.taken ? group.members : [])));
  return {
    chosen: items.filter((_, i) => taken.has(i)),
    drops: items.flatMap((item, i) => (taken.has(i) ? [] : dropsOf(item))),
  };
}
