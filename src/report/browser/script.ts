/** Runs in the page, inlined from the build, so it imports types only. It saves figures and shows a point's code. */

import type { Browser, PageElement, PageEvent } from "./dom.ts";

export interface Listing {
  id: string;
  facts: string;
  firstLine: number;
  lines: string[];
  flawLines: number[];
}

const { document, XMLSerializer, addEventListener } = globalThis as unknown as Browser;
const find = (selector: string, within: PageElement = document): PageElement => within.querySelectorAll(selector)[0];
const viewer = find("#viewer");
let listings: Promise<Listing[]> | undefined;
let chosen: PageElement | undefined;

function saveFigure(button: PageElement): void {
  const source = new XMLSerializer().serializeToString(find("svg", button.closest("figure")));
  const link = document.createElement("a");
  link.setAttribute("href", URL.createObjectURL(new Blob([source], { type: "image/svg+xml" })));
  link.setAttribute("download", button.dataset.save);
  link.click();
}

async function unpackListings(): Promise<Listing[]> {
  const text = atob(find("#listings").textContent);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(stream).json()) as Listing[];
}

function choose(point?: PageElement): void {
  chosen?.classList.remove("chosen");
  point?.classList.add("chosen");
  chosen = point;
  if (!point) viewer.hidden = true;
}

async function showCode(point: PageElement): Promise<void> {
  choose(point);
  listings ??= unpackListings();
  const { id, facts, firstLine, lines, flawLines } = (await listings)[Number(point.dataset.sample)];
  const rows = lines.map((line, i) => {
    const row = document.createElement(flawLines.includes(firstLine + i) ? "mark" : "span");
    row.dataset.line = String(firstLine + i);
    row.textContent = `${line}\n`;
    return row;
  });
  find("b", viewer).textContent = id;
  find("p", viewer).textContent = facts;
  const code = find("pre", viewer);
  code.replaceChildren(...rows);
  viewer.classList.toggle("left", point.getBoundingClientRect().x > document.documentElement.clientWidth / 2);
  viewer.hidden = false;
  code.scrollTop = (find("mark", code)?.offsetTop ?? 0) - code.clientHeight / 2;
}

function nearest(points: PageElement[], { clientX, clientY }: PageEvent): PageElement {
  const distances = points.map((point) => {
    const { x, y, width, height } = point.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
  return points[distances.indexOf(Math.min(...distances))];
}

for (const button of document.querySelectorAll("[data-save]")) {
  button.hidden = false;
  button.addEventListener("click", () => saveFigure(button));
}

for (const plot of document.querySelectorAll(".plots svg:has([data-sample])")) {
  const points = [...plot.querySelectorAll("[data-sample]")];
  plot.setAttribute("tabindex", "0");
  plot.addEventListener("click", (event) => showCode(nearest(points, event)));
  plot.addEventListener("keydown", ({ key }) => {
    const step = ["ArrowLeft", "ArrowRight"].indexOf(key) * 2 - 1;
    if (step >= -1) showCode(points.at((points.indexOf(chosen ?? plot) + step) % points.length) ?? points[0]);
  });
}

find("button", viewer).addEventListener("click", () => choose());
addEventListener("keydown", ({ key }) => key === "Escape" && choose());
