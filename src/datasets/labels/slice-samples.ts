/** Slices and code gadgets as samples of their own. */

import { distinct } from "../../base/collections.ts";
import type { SliceStatement } from "../../code/analysis.ts";
import { memoised } from "../../code/flow/procedure.ts";
import { gadgetsOf, slicesOf } from "../../code/program.ts";
import { visibleTokens } from "../packing/statements.ts";
import type { Sample } from "../sample.ts";
import { isFlaw, sliceLabel } from "./slices.ts";
import type { Subject } from "./subjects.ts";

export interface SlicedSample {
  sample: Sample;
  /** The labelled slices, still without ids and provenance. */
  slices: Pick<Sample, "code" | "label" | "flawLines" | "slice">[];
  /** How many more have no label. */
  unlabelled: number;
  /** The limits that left slices out, in words. */
  limits: string[];
}

/** One line with a space between tokens, as in SySeVR's files. Names are as written. */
function lineOf({ file, first, last }: SliceStatement): string {
  const texts = visibleTokens(file, first, last).map((token) => token.text.replace(/\\?(?:\r\n?|\n)/g, ""));
  return texts.join(" ");
}

export async function sliceSubject(subject: Subject, gadgets: boolean): Promise<SlicedSample> {
  const unit = await subject.unit();
  const flaws = subject.flaws(unit);
  const slicings = unit.functions.map((fn) => (gadgets ? gadgetsOf : slicesOf)(unit.program, fn));
  const limits = unit.file.refused ? [unit.file.refused] : distinct(slicings.flatMap((slicing) => slicing.limits));
  const sliced: SlicedSample = { sample: subject.sample, slices: [], unlabelled: 0, limits };
  const textOf = memoised(lineOf);
  for (const slice of slicings.flatMap((slicing) => slicing.slices)) {
    const label = sliceLabel(flaws, slice);
    if (label === null) {
      sliced.unlabelled++;
      continue;
    }
    const { kind, anchor, anchorStatement, statements } = slice;
    sliced.slices.push({
      code: statements.map(textOf).join("\n"),
      label,
      ...(label === 1 && {
        flawLines: statements.flatMap((statement, i) => (isFlaw(flaws, statement) ? [i + 1] : [])),
      }),
      slice: { kind, anchor, line: anchorStatement + 1 },
    });
  }
  return sliced;
}

/** The slices take their function's provenance, and one group, so that no split parts them. */
export function sliceSamples({ sample, slices }: SlicedSample): Sample[] {
  const { id, code: _code, label: _label, flawLines: _lines, flawLinesInferred, pair, ...provenance } = sample;
  return slices.map((slice, i) => ({
    id: `${id}/${i + 1}`,
    ...slice,
    ...(flawLinesInferred && slice.label === 1 && { flawLinesInferred }),
    ...provenance,
    group: provenance.group ?? pair ?? id,
  }));
}
