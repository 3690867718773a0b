/** A t-SNE plot. */

import type { Label } from "../../datasets/sample.ts";
import { type Markup, svg } from "../markup.ts";
import { blue, drawing, faint, muted, text, vermilion } from "./drawing.ts";

/** In the unit square. `sample` is its place in the list that the page's script unpacks. */
export interface Dot {
  x: number;
  y: number;
  label: Label;
  sample: number;
}

const side = 360;
const inset = 10;

function mark(label: Label, x: number, y: number, sample?: number): Markup {
  const link = sample !== undefined && svg` data-sample="${sample}"`;
  return label === 1
    ? svg`<path d="M${x} ${y - 3}l2.8 5h-5.6z" fill="${vermilion}"${link}/>`
    : svg`<circle cx="${x}" cy="${y}" r="2" stroke="${blue}"${link}/>`;
}

/** The dots are drawn in their random order, so that neither class covers the other. */
export function scatterFigure(title: string, dots: Dot[]): Markup {
  const place = (share: number): number => inset + share * (side - 2 * inset);
  const marks = dots.map(({ x, y, label, sample }) => mark(label, place(x), place(1 - y), sample));
  const key = { size: 11, fill: muted };
  return drawing(title, { width: side, height: side + 22 }, [
    svg`<rect x=".5" y=".5" width="${side - 1}" height="${side - 1}" fill="none" stroke="${faint}"/>`,
    svg`<g fill="none" fill-opacity=".8" stroke-opacity=".8">${marks}${mark(1, 5, side + 12)}${mark(0, 82, side + 12)}</g>`,
    text(13, side + 16, "vulnerable", key),
    text(90, side + 16, "safe", key),
    text(side, side + 16, title, { ...key, anchor: "end", room: 230 }),
  ]);
}
