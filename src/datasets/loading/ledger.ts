/** Accounts for every sample of a dataset as it streams past, and makes ids unique. */

import { groupBy, tally } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { counted, formatCount } from "../../base/format.ts";
import type { Counts } from "../corpus.ts";
import type { Item, Material } from "../item.ts";
import { someOf } from "../readers/reader.ts";
import { type Drop, describeDrop, type Sample } from "../sample.ts";

/** Gives back an id, with `#2`, `#3`, … after it if it was given before. */
function createNamer(): (id: string) => string {
  const uses = new Map<string, number>();
  return (id) => {
    let unique = id;
    let count = uses.get(id) ?? 0;
    while (uses.has(unique)) unique = `${id}#${++count}`;
    uses.set(unique, 1).set(id, Math.max(count, 1));
    return unique;
  };
}

export class Ledger {
  kept = 0;
  private vulnerable = 0;
  private readonly notes: string[] = [];
  private readonly limited: { id: string; limit: string }[] = [];
  /** Reading runs ahead of labelling by a varying distance, so their drops are kept apart to stay in one order. */
  private readonly unread: Drop[] = [];
  private readonly unlabelled: Drop[] = [];
  private readonly uniqueItemId = createNamer();
  private readonly uniqueSampleId = createNamer();

  /** Records the readers' drops and notes, and passes on the rest. */
  async *admit(items: AsyncIterable<Item | Sample> | Iterable<Item | Sample>): AsyncGenerator<Material> {
    for await (const item of items) {
      if ("code" in item) yield { kind: "sample", sample: item };
      else if (item.kind === "sample") yield item;
      else if (item.kind === "note") this.note(item.note);
      else if (item.kind === "drop") {
        const { kind: _, ...drop } = item;
        this.unread.push(drop);
      } else yield { ...item, id: this.uniqueItemId(item.id) };
    }
  }

  /** Counts the sample, and changes its id if another has it. `limits` are those that its analysis met. */
  keep(sample: Sample, limits: readonly string[] = []): void {
    sample.id = this.uniqueSampleId(sample.id);
    if (limits.length > 0) this.limited.push({ id: sample.id, limit: limits[0] });
    this.kept++;
    this.vulnerable += sample.label;
  }

  note(note: string): void {
    this.notes.push(note);
  }

  drop(drops: Iterable<Drop>): void {
    for (const drop of drops) this.unlabelled.push(drop);
  }

  requireSamples(name: string): void {
    if (this.kept > 0) return;
    const { counts, drops } = this.summary();
    if (drops.length === 0) throw new InputError(`${name} is empty: it holds no samples. Check the path.`);
    const reasons = Object.entries(counts.dropped).map(([reason, count]) => `${formatCount(count)} ${reason}`);
    const dropped = `${reasons.join(", ")}; the first is ${describeDrop(drops[0])}`;
    throw new InputError(`${name} has no usable samples (dropped: ${dropped}). Each needs C or C++ code and a label.`);
  }

  summary(): { counts: Counts; drops: Drop[]; notes: string[] } {
    const { kept, vulnerable, limited } = this;
    const drops = this.unread.concat(this.unlabelled);
    const dropped = Object.fromEntries(tally(drops.map((drop) => drop.reason)));
    const notes = [...this.notes];
    // Limits that differ only in their figures are of one kind.
    for (const alike of groupBy(limited, ({ limit }) => limit.replace(/\d[\d,]*/g, "")).values()) {
      const [samples, ids] = [counted(alike.length, "sample"), someOf(alike.map(({ id }) => id))];
      notes.push(`Kept ${samples} that analysis does not fully cover (${alike[0].limit}): ${ids}.`);
    }
    return { counts: { read: kept + drops.length, kept, vulnerable, dropped }, drops, notes };
  }
}
