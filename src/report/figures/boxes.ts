/** Box plots of a feature, for each class of each dataset. */

import { scaleSymlog } from "d3-scale";
import type { Spread } from "../../stats/effect-size.ts";
import { type Content, type Markup, svg } from "../markup.ts";
import { axis, blue, ink, line, moved, muted, panelled, rust, text, vermilion } from "./drawing.ts";

export interface BoxPanel {
  title: string;
  rows: { label: string; vulnerable: Spread | null; safe: Spread | null }[];
}

const [left, right, top, step] = [92, 350, 30, 32];

function whiskers({ percentiles }: Spread): [low: number, high: number] {
  return [percentiles[1], percentiles[19]];
}

/** 0, 1, 2, 5, 10, 20, … up to the first that reaches `most`. */
function ticksTo(most: number): number[] {
  const ticks = [0, 1];
  for (let i = 1; ticks[i] < most; i++) ticks.push([1, 2, 5][i % 3] * 10 ** Math.floor(i / 3));
  return ticks;
}

function panel({ title, rows }: BoxPanel): Content {
  const spreads = rows.flatMap(({ vulnerable, safe }) => [vulnerable ?? [], safe ?? []].flat());
  const ends = spreads.flatMap(whiskers);
  const ticks = ticksTo(Math.max(...ends)).filter((_, i, all) => (all[i + 1] ?? Infinity) >= Math.min(...ends));
  const x = scaleSymlog([ticks[0], Math.max(...ticks)], [left, right]);
  const box = (spread: Spread | null, y: number, colour: string, fill: string): Content => {
    if (!spread) return false;
    const [low, high] = whiskers(spread).map(x);
    const [first, third] = spread.quartiles.map(x);
    return [
      line(low, y, high, y, colour),
      svg`<rect x="${first}" y="${y - 4}" width="${third - first}" height="8" fill="${fill}" stroke="${colour}"/>`,
      line(x(spread.median), y - 5, x(spread.median), y + 5, ink, 2),
    ];
  };
  return [
    text(left, 20, title, { bold: true }),
    text(right - 50, 20, "■ vulnerable", { anchor: "end", size: 10, fill: rust }),
    text(right, 20, "□ safe", { anchor: "end", size: 10, fill: blue }),
    axis(
      x,
      ticks.length > 9 ? ticks.filter((tick) => Number.isInteger(Math.log10(tick))) : ticks,
      top + step * rows.length,
      top,
    ),
    rows.map(({ label, vulnerable, safe }, i) =>
      moved(0, top + step * (i + 0.5), [
        text(left - 8, 4, label, { anchor: "end", size: 11, fill: muted, room: left - 8 }),
        box(vulnerable, -6, vermilion, "#eaa06a"),
        box(safe, 6, blue, "#fff"),
      ]),
    ),
  ];
}

export function boxFigure(title: string, panels: BoxPanel[]): Markup | false {
  const height = top + step * Math.max(...panels.map(({ rows }) => rows.length)) + 28;
  return panelled(title, panels.map(panel), { width: right + 20, height }, 3);
}
