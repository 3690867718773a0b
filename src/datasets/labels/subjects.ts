/** Turns what readers yield into labelled samples. Parsing waits until something asks for it, and happens once. */

import { once } from "../../code/flow/procedure.ts";
import { lex } from "../../code/lexer.ts";
import { detectorTokens } from "../../code/normalise.ts";
import type { Material, PairItem, ProgramItem } from "../item.ts";
import type { Drop, Sample } from "../sample.ts";
import { fixFromMarkers, flawLinesFromFix } from "./pairs.ts";
import { cutProgram } from "./programs.ts";
import { type Flaws, flawsOf } from "./slices.ts";
import { type Analyser, type Unit, unitOfCode, unitOfFunction } from "./unit.ts";

export interface Subject {
  sample: Sample;
  unit: () => Promise<Unit>;
  /** Those of the unit's whole program. */
  flaws: (unit: Unit) => Flaws;
}

export interface Labelled {
  subjects: Subject[];
  drops: Drop[];
}

function loneSubject(sample: Sample, analyse: Analyser): Subject {
  return {
    sample,
    unit: once(() => unitOfCode(sample.code, analyse)),
    flaws: ({ functions }) => flawsOf(sample.label === 1 ? [{ functions, lines: sample.flawLines ?? [] }] : []),
  };
}

async function withMarkedLines(sample: Sample, analyse: Analyser): Promise<Sample> {
  const fix = sample.label === 1 && !sample.flawLines?.length ? fixFromMarkers(sample.code) : undefined;
  return { ...sample, ...(fix && (await flawLinesFromFix(sample.code, fix, () => unitOfCode(fix, analyse)))) };
}

async function pairSubjects({ id, ids, before, after, provenance }: PairItem, analyse: Analyser): Promise<Subject[]> {
  const shared = { ...provenance, pair: provenance.pair ?? id };
  const fixed = loneSubject({ id: ids?.after ?? `${id}:after`, code: after, label: 0, ...shared }, analyse);
  const flaw = await flawLinesFromFix(before, after, fixed.unit);
  return [
    loneSubject({ id: ids?.before ?? `${id}:before`, code: before, label: 1, ...flaw, ...shared }, analyse),
    fixed,
  ];
}

async function labelProgram(item: ProgramItem, analyse: Analyser): Promise<Labelled> {
  const program = await analyse(item.files);
  const { functions, drops } = cutProgram(item, program);
  const flaws = once(() =>
    flawsOf(
      functions
        .filter(({ sample }) => sample.label === 1)
        .map(({ fn, sample }) => ({
          functions: [fn],
          lines: (sample.flawLines ?? []).map((line) => line + fn.parsed.startLine - 1),
        })),
    ),
  );
  return {
    subjects: functions.map(({ fn, sample }) => ({ sample, unit: async () => unitOfFunction(program, fn), flaws })),
    drops,
  };
}

/** Code that starts with a name is not empty, which spares nearly every sample from being tokenised here. */
function isEmpty(code: string): boolean {
  return !/^\s*\w/.test(code) && detectorTokens(lex(code)).length === 0;
}

export async function labelItem(item: Material, analyse: Analyser): Promise<Labelled> {
  if (item.kind === "program") return labelProgram(item, analyse);
  const all =
    item.kind === "pair"
      ? await pairSubjects(item, analyse)
      : [loneSubject(await withMarkedLines(item.sample, analyse), analyse)];
  const empty = all.filter(({ sample }) => isEmpty(sample.code));
  return {
    subjects: all.filter((subject) => !empty.includes(subject)),
    drops: empty.map(({ sample }) => ({ reason: "empty", where: sample.id })),
  };
}
