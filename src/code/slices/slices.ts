/** All the slices or code gadgets of one function, within a limit on their total size. */

import { formatCount } from "../../base/format.ts";
import type { Gadget, Slice, SliceStatement, Slicing } from "../analysis.ts";
import type { ProgramFunction } from "../flow/procedure.ts";
import type { SensitiveCalls } from "../sensitive-calls.ts";
import { type Anchor, anchorsOf } from "./anchors.ts";
import { type Recipe, type Slicer, sliceAround } from "./slicer.ts";

/** Slices grow as anchors × statements. Once those of one function hold this many statements, no more are cut. */
const mostStatements = 200_000;

/** 0 … count − 1 in an order of which every prefix is evenly spread: 0, then the middle, then the quarters. */
function spreadOrder(count: number): number[] {
  const order = count > 0 ? [0] : [];
  for (let step = 2 ** Math.ceil(Math.log2(count)); step > 1; step /= 2) {
    for (let index = step / 2; index < count; index += step) order.push(index);
  }
  return order;
}

function sliceAll(
  slicer: Slicer,
  fn: ProgramFunction,
  anchors: Anchor[],
  recipeOf: (anchor: Anchor) => Recipe,
): Slicing {
  if (anchors.length === 0) return { slices: [], limits: [] };
  const limits = new Set(fn.dependences().limits);
  const listing = slicer.listingOf(fn);
  const found = anchors.map((): Slice[] => []);
  let size = 0;
  for (const [done, index] of spreadOrder(anchors.length).entries()) {
    if (size >= mostStatements) {
      const share = `${formatCount(anchors.length - done)} of ${formatCount(anchors.length)} anchors`;
      limits.add(`${share} were not sliced, as the slices had reached ${formatCount(mostStatements)} statements`);
      break;
    }
    const anchor = anchors[index];
    const own = listing.statements[listing.ranks[anchor.vertex]];
    const toSlice = (statements: SliceStatement[]): Slice => ({
      kind: anchor.kind,
      anchor: anchor.text,
      line: own.line,
      anchorStatement: statements.indexOf(own),
      anchorToken: anchor.token,
      statements,
    });
    found[index] = sliceAround(slicer, fn, anchor.vertex, recipeOf(anchor), limits).map(toSlice);
    for (const { statements } of found[index]) size += statements.length;
  }
  return { slices: found.flat(), limits: [...limits] };
}

/** SySeVR: backward by data and control dependence, and forward by data dependence. */
export function cutSlices(slicer: Slicer, fn: ProgramFunction, sensitiveCalls: SensitiveCalls): Slicing {
  return sliceAll(slicer, fn, anchorsOf(fn, sensitiveCalls), () => ({ backward: "backward", forward: true }));
}

/** VulDeePecker: by data dependence alone, forward from a call that reads input, and backward from any other. */
export function cutGadgets(slicer: Slicer, fn: ProgramFunction, sensitiveCalls: SensitiveCalls): Slicing<Gadget> {
  const calls = anchorsOf(fn, sensitiveCalls).filter((anchor) => anchor.kind === "FC");
  const { slices, limits } = sliceAll(slicer, fn, calls, ({ text }) =>
    sensitiveCalls.readsInput(text)
      ? { backward: undefined, forward: true }
      : { backward: "backwardData", forward: false },
  );
  const toGadget = (slice: Slice): Gadget => ({
    ...slice,
    direction: sensitiveCalls.readsInput(slice.anchor) ? "forward" : "backward",
  });
  return { slices: slices.map(toGadget), limits };
}
