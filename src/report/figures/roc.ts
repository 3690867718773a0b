/** ROC curves, in panels. */

import { distinct } from "../../base/collections.ts";
import type { RocPoint } from "../../stats/scores.ts";
import { type Content, type Markup, svg } from "../markup.ts";
import { axis, faint, line, moved, muted, palette, panelled, text } from "./drawing.ts";

export interface Curve {
  label: string;
  /** Printed beside the label. */
  score: string;
  /** Empty for a baseline, or a detector that gave no scores. It is then only listed. */
  points: RocPoint[];
}

export interface RocPanel {
  title: string;
  curves: Curve[];
}

const side = 260;
const ticks = [0, 0.25, 0.5, 0.75, 1];
const dashes = ["none", "7 3", "2 2.5", "9 3 2 3", "13 4", "4 5"];
const legendTop = side + 56;
const legendStep = 17;

function panel({ title, curves }: RocPanel, drawn: string[]): Content {
  const stroke = (label: string, path: Content): Markup => {
    const i = drawn.indexOf(label);
    return svg`<path d="${path}" fill="none" stroke="${palette[i % palette.length]}" stroke-width="1.7"
      stroke-dasharray="${dashes[i % dashes.length]}"/>`;
  };
  const height = (rate: number): number => side * (1 - rate);
  const traces = curves.map(({ label, score, points }, i) => {
    const y = legendTop + legendStep * i;
    const fill = points.length > 0 ? undefined : muted;
    const path = points.map(([x, rate], p) => svg`${p === 0 ? "M" : "L"}${side * x} ${height(rate)}`);
    return [
      points.length > 0 && [stroke(label, path), stroke(label, svg`M-34 ${y - 4}h28`)],
      text(0, y, label, { size: 11, fill, room: 140 }),
      text(side, y, score, { anchor: "end", size: 11, fill }),
    ];
  });
  return moved(48, 30, [
    text(0, -12, title, { bold: true, room: side }),
    axis((rate) => side * rate, ticks, side, 0),
    ticks.map((tick) => [
      line(-3, height(tick), side, height(tick), faint),
      text(-6, height(tick) + 3, String(tick), { anchor: "end", size: 10, fill: muted }),
    ]),
    line(0, side, side, 0, "#b4b9bf"),
    text(side / 2, side + 31, "False positive rate", { anchor: "middle", size: 11, fill: muted }),
    svg`<g transform="rotate(-90)">${text(-side / 2, -35, "True positive rate", { anchor: "middle", size: 11, fill: muted })}</g>`,
    traces,
  ]);
}

/** A label keeps its colour and dashes in every panel. */
export function rocFigure(title: string, all: RocPanel[]): Markup | false {
  const panels = all.filter(({ curves }) => curves.some(({ points }) => points.length > 0));
  const drawn = distinct(
    panels.flatMap(({ curves }) => curves.flatMap(({ label, points }) => (points[0] ? label : []))),
  );
  const entries = Math.max(...panels.map(({ curves }) => curves.length));
  const size = { width: side + 76, height: 30 + legendTop + legendStep * entries };
  return panelled(
    title,
    panels.map((one) => panel(one, drawn)),
    size,
    3,
  );
}
