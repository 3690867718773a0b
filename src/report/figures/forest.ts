/** Effects with their intervals: the verdicts at a glance, and each dataset and detector under them. */

import { type ScaleLinear, scaleLinear } from "d3-scale";
import { distinct, groupBy } from "../../base/collections.ts";
import type { Claim, Verdict } from "../../study/results.ts";
import { type Content, type Markup, svg } from "../markup.ts";
import { intervalText, signed, valueText } from "../table.ts";
import { axis, blue, drawing, faint, ink, line, moved, muted, rust, text, vermilion } from "./drawing.ts";

type Scale = ScaleLinear<number, number>;
type Effect = Pick<Claim, "effect" | "interval">;

const colours: Record<Verdict, string> = {
  supported: blue,
  contradicted: rust,
  negligible: ink,
  inconclusive: muted,
};
const headings = { own: "On the dataset's own test set", outside: "On the outside set" };

/** Symmetric about zero. An interval far wider than every effect runs off it, and does not squash the rest. */
function effectScale(effects: Effect[], left: number, right: number): Scale {
  const largest = (values: number[]): number => Math.max(0.02, ...values.map(Math.abs));
  const points = largest(effects.map(({ effect }) => effect ?? 0));
  const reach = Math.min(3 * points, Math.max(points, largest(effects.flatMap(({ interval }) => interval ?? []))), 1);
  return scaleLinear([-reach, reach], [left, right]).nice(6).clamp(true);
}

function whisker({ interval }: Effect, x: Scale, y: number, colour: string, width: number): Content {
  if (!interval) return false;
  const [low, high] = x.domain();
  const arrow = (end: number, back: number): Markup => svg`<path d="M${x(end)} ${y}l${back} -3v6z" fill="${colour}"/>`;
  return [
    line(x(interval[0]), y, x(interval[1]), y, colour, width),
    interval[0] < low && arrow(low, 5),
    interval[1] > high && arrow(high, -5),
  ];
}

/** A diamond, which is hollow while the claim is undecided. */
function pooled(claim: Claim, x: Scale, y: number): Content {
  const colour = claim.verdict === "contradicted" ? vermilion : colours[claim.verdict];
  const fill = claim.verdict === "inconclusive" ? "#fff" : colour;
  return [
    whisker(claim, x, y, colour, 2),
    svg`<path d="M${x(claim.effect ?? 0) - 5} ${y}l5 -5l5 5l-5 5z" fill="${fill}" stroke="${colour}" stroke-width="1.3"/>`,
  ];
}

function effectText({ effect, interval }: Effect): string {
  const quantity = signed(effect, 3, interval);
  return `${valueText(quantity)} ${intervalText(quantity)}`;
}

function shortStatement({ statement, factor }: Claim): string {
  return factor === "granularity" ? "Slices beat whole functions" : statement.replace(/ on (the|an) .*/, "");
}

interface Layout {
  width: number;
  x: Scale;
  heightOf: (claim: Claim) => number;
  draw: (claim: Claim) => Content;
}

/** A column for each test set and a band for each factor. */
function byTest(title: string, claims: Claim[], { width, x, heightOf, draw }: Layout): Markup | false {
  const tests = distinct(claims.map(({ test }) => test));
  const gap = 22;
  let bottom = 24;
  const bands = [...groupBy(claims, ({ factor }) => factor).values()].map((members) => {
    const top = bottom;
    bottom += Math.max(...members.map(heightOf));
    return { top, members };
  });
  const ticks = x.ticks(x.range()[1] - x.range()[0] > 180 ? 5 : 3);
  const columns = tests.map((test, i) =>
    moved(i * (width + gap), 0, [
      text(0, 15, headings[test], { bold: true }),
      text(x(0), 15, "ΔAUC", { anchor: "middle", size: 10, fill: muted }),
      axis(x, ticks, bottom),
      line(x(0), 24, x(0), bottom + 3, "#9aa0a6"),
      line(0, bottom, width, bottom, ink),
      bands.map(({ top, members }, b) => [
        line(0, top, width, top, b === 0 ? ink : faint),
        members.map((claim) => claim.test === test && moved(0, top, draw(claim))),
      ]),
    ]),
  );
  return (
    claims.length > 0 && drawing(title, { width: tests.length * (width + gap) - gap, height: bottom + 20 }, columns)
  );
}

/** Every claim must have an effect. */
export function verdictFigure(title: string, claims: Claim[]): Markup | false {
  const x = effectScale(claims, 222, 338);
  const draw = (claim: Claim): Content => [
    text(0, 17, shortStatement(claim), { size: 12.5 }),
    text(0, 33, claim.verdict, { size: 11, bold: claim.verdict !== "inconclusive", fill: colours[claim.verdict] }),
    text(76, 33, effectText(claim), { size: 11, fill: muted }),
    pooled(claim, x, 21),
  ];
  return byTest(title, claims, { width: 350, x, heightOf: () => 42, draw });
}

export function effectFigure(title: string, claims: Claim[]): Markup | false {
  const width = 570;
  const x = effectScale([...claims, ...claims.flatMap(({ cells }) => cells)], 220, 420);
  const draw = (claim: Claim): Content => [
    text(0, 18, shortStatement(claim), { bold: true, size: 11.5 }),
    text(width, 18, effectText(claim), { anchor: "end", size: 11, bold: true }),
    pooled(claim, x, 14),
    claim.cells.map((cell, i) =>
      moved(0, 31 + 16 * i, [
        text(10, 4, `${cell.detector} on ${cell.dataset}`, { size: 11, fill: muted, room: 200 }),
        text(width, 4, effectText(cell), { anchor: "end", size: 11, fill: muted }),
        whisker(cell, x, 0, muted, 1),
        svg`<circle cx="${x(cell.effect)}" r="2.5" fill="${muted}"/>`,
      ]),
    ),
  ];
  return byTest(title, claims, { width, x, heightOf: ({ cells }) => 29 + 16 * cells.length, draw });
}
