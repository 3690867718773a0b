/** Accounts for every sample of a dataset as it streams past, and makes ids unique. */

import { tally } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { formatCount } from "../../base/format.ts";
import type { Counts } from "../corpus.ts";
import type { Item, Material } from "../item.ts";
import type { Drop, Sample } from "../sample.ts";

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
  readonly notes: string[] = [];
  kept = 0;
  private vulnerable = 0;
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
      else if (item.kind === "note") this.notes.push(item.note);
      else if (item.kind === "drop") {
        const { kind: _, ...drop } = item;
        this.unread.push(drop);
      } else yield { ...item, id: this.uniqueItemId(item.id) };
    }
  }

  /** Counts the sample, and changes its id if another has it. */
  keep(sample: Sample): void {
    sample.id = this.uniqueSampleId(sample.id);
    this.kept++;
    this.vulnerable += sample.label;
  }

  drop(drops: Iterable<Drop>): void {
    for (const drop of drops) this.unlabelled.push(drop);
  }

  /** Throws if nothing was kept. */
  close(name: string): { counts: Counts; drops: Drop[]; notes: string[] } {
    const { kept, vulnerable, notes } = this;
    const drops = this.unread.concat(this.unlabelled);
    const reasons = [...tally(drops.map((drop) => drop.reason))];
    if (kept === 0 && drops.length === 0)
      throw new InputError(`${name} is empty: it holds no samples. Check the path.`);
    if (kept === 0) {
      const all = reasons.map(([reason, count]) => `${formatCount(count)} ${reason}`).join(", ");
      const first = [drops[0].where, drops[0].detail].filter(Boolean).join(": ").replace(/\s+/g, " ");
      throw new InputError(
        `${name} has no usable samples: all were dropped (${all}; first at ${first}). Each needs C or C++ code and a label.`,
      );
    }
    return {
      counts: { read: kept + drops.length, kept, vulnerable, dropped: Object.fromEntries(reasons) },
      drops,
      notes,
    };
  }
}
