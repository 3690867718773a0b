/** Square tables of AUCs, shaded. */

import { scaleLinear } from "d3-scale";
import { type Content, type Markup, svg } from "../markup.ts";
import { intervalText, type Quantity, valueText } from "../table.ts";
import { ink, moved, muted, panelled, text } from "./drawing.ts";

export interface HeatMap {
  title: string;
  /** By row, then column. */
  cells: Quantity[][];
}

export interface HeatAxes {
  rows: string[];
  columns: string[];
}

const cell = { width: 72, height: 38 };
const margin = { left: 78, top: 52 };
const widest = 1180;

/** Chance is white. Both halves are light enough for dark text. */
const shade = scaleLinear([0, 0.5, 1], ["#e88a42", "#f7f7f7", "#4a9fd4"]);

function square(score: Quantity, x: number, y: number): Markup {
  const centre = { anchor: "middle", fill: ink } as const;
  return moved(x, y, [
    svg`<rect width="${cell.width - 2}" height="${cell.height - 2}" fill="${score.value == null ? "#fff" : shade(score.value)}"/>`,
    text(cell.width / 2 - 1, score.interval ? 17 : 22, `${score.flag ? "†" : ""}${valueText(score)}`, centre),
    score.interval && text(cell.width / 2 - 1, 29, intervalText(score), { ...centre, size: 9.5 }),
  ]);
}

function panel({ title, cells }: HeatMap, { rows, columns }: HeatAxes): Content {
  const label = { size: 11, fill: muted, room: cell.width };
  return moved(margin.left, margin.top, [
    text(0, -28, title, { bold: true, room: Math.max(140, columns.length * cell.width) }),
    text(-6, -7, "train ↓ test →", { anchor: "end", size: 10, fill: muted }),
    columns.map((name, c) => text((c + 0.5) * cell.width, -7, name, { ...label, anchor: "middle" })),
    rows.map((name, r) => text(-6, (r + 0.5) * cell.height + 3, name, { ...label, anchor: "end" })),
    cells.map((row, r) => row.map((score, c) => square(score, c * cell.width, r * cell.height))),
  ]);
}

export function heatMapFigure(title: string, maps: HeatMap[], axes: HeatAxes): Markup | false {
  const width = margin.left + axes.columns.length * cell.width + 10;
  const height = margin.top + axes.rows.length * cell.height + 8;
  const panels = maps.map((map) => panel(map, axes));
  return panelled(title, panels, { width, height }, Math.max(1, Math.floor(widest / width)));
}
