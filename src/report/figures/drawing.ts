/** What the figures share. They use attributes and no style sheet, so that a saved SVG looks the same. */

import { type Content, clipped, type Markup, svg } from "../markup.ts";

export const ink = "#1c1f23";
export const muted = "#5c636b";
export const faint = "#dfe2e5";

/** Okabe and Ito's colours, which stay apart under colour blindness. */
export const blue = "#0072b2";
export const vermilion = "#d55e00";
/** Vermilion, dark enough for text. */
export const rust = "#b84f00";
export const palette = [blue, vermilion, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", ink];

export interface Size {
  width: number;
  height: number;
}

export function drawing(title: string, { width, height }: Size, content: Content): Markup {
  return svg`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"
    role="img" aria-label="${title}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="${ink}">
    <rect width="${width}" height="${height}" fill="#fff"/>${content}</svg>`;
}

export function moved(x: number, y: number, content: Content): Markup {
  return svg`<g transform="translate(${x} ${y})">${content}</g>`;
}

/** Panels of one size, in rows of `across`. No panels, no drawing. */
export function panelled(title: string, panels: Content[], { width, height }: Size, across: number): Markup | false {
  const columns = Math.min(across, panels.length);
  const size = { width: columns * width, height: Math.ceil(panels.length / columns) * height };
  const placed = panels.map((panel, i) => moved((i % columns) * width, Math.floor(i / columns) * height, panel));
  return panels.length > 0 && drawing(title, size, placed);
}

interface TextStyle {
  anchor?: "start" | "middle" | "end";
  size?: number;
  bold?: boolean;
  fill?: string;
  /** Longer text is cut. */
  room?: number;
}

/** Of a character, in ems. No font is at hand to measure. */
const meanWidth = 0.52;

export function text(x: number, y: number, words: string, { anchor, size, bold, fill, room }: TextStyle = {}): Markup {
  const shown = room ? clipped(words, Math.floor(room / (meanWidth * (size ?? 12)))) : words;
  const attributes = Object.entries({ "text-anchor": anchor, "font-size": size, "font-weight": bold && "bold", fill });
  const set = attributes.map(([name, value]) => value && svg` ${name}="${value}"`);
  return svg`<text x="${x}" y="${y}"${set}>${shown}${shown !== words && svg`<title>${clipped(words, 200)}</title>`}</text>`;
}

export function line(x1: number, y1: number, x2: number, y2: number, stroke: string, width = 1): Markup {
  return svg`<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${stroke}" stroke-width="${width}"/>`;
}

/** Labelled ticks along a horizontal line at height y, with grid lines that rise to `top`. */
export function axis(scale: (value: number) => number, ticks: number[], y: number, top = y): Markup[] {
  return ticks.flatMap((tick) => [
    line(scale(tick), top, scale(tick), y + 3, faint),
    text(scale(tick), y + 15, String(tick).replace("-", "−"), { anchor: "middle", size: 10, fill: muted }),
  ]);
}
