/** Tables and figures on the page, each with its caption and the means to save it. */

import { csvOf } from "./csv.ts";
import { latexOf } from "./latex.ts";
import { type Content, html, type Markup, prose } from "./markup.ts";
import {
  type Cell,
  type Exhibit,
  groupsOf,
  intervalText,
  isNumeric,
  labelOf,
  printedRows,
  type Table,
  valueText,
} from "./table.ts";

function captionOf({ name, title, caption }: Exhibit, downloads: Content): Markup {
  return html`<figcaption><b>${name && `${name}. `}${title}.</b> ${prose(caption)}
    <span class="save">${downloads}</span></figcaption>`;
}

function download(label: string, file: string, type: string, text: string): Markup {
  const content = Buffer.from(text).toString("base64");
  return html`<a download="${file}" href="data:${type};charset=utf-8;base64,${content}">${label}</a>`;
}

function cellOf(cell: Cell): Markup {
  if (typeof cell === "string") return html`<td>${cell}</td>`;
  const flag = cell.flag && html`<abbr title="${cell.flag}">†</abbr>`;
  const value = cell.strong ? html`<b>${valueText(cell)}</b>` : valueText(cell);
  return html`<td class="n">${flag}${value}${cell.interval && html`<small>${intervalText(cell)}</small>`}</td>`;
}

/** A table without rows leaves nothing. */
export function showTable(table: Table): Markup | false {
  if (table.rows.length === 0) return false;
  const groups = groupsOf(table).map(({ label, span }) =>
    label ? html`<th colspan="${span}" class="group"><span>${label}</span></th>` : html`<td colspan="${span}"></td>`,
  );
  const labels = table.columns.map(
    (column, c) => html`<th scope="col"${isNumeric(table, c) && html` class="n"`}>${labelOf(column)}</th>`,
  );
  const rows = printedRows(table).map(
    ({ cells, minor, opens }) => html`<tr class="${minor && "minor "}${opens && "opens"}">${cells.map(cellOf)}</tr>`,
  );
  const downloads = [
    download("CSV", `${table.id}.csv`, "text/csv", csvOf(table)),
    download("LaTeX", `${table.id}.tex`, "application/x-tex", latexOf(table)),
  ];
  return html`<figure id="${table.id}">${captionOf(table, downloads)}<div class="scroll"><table>
    <thead>${groups.length > 0 && html`<tr>${groups}</tr>`}<tr>${labels}</tr></thead>
    <tbody>${rows}</tbody></table></div></figure>`;
}

/** The script saves the drawing itself, so that the file need not hold it twice. */
export function showFigure(exhibit: Exhibit, drawing: Markup | false): Markup | false {
  const save = html`<button type="button" data-save="${exhibit.id}.svg" hidden>SVG</button>`;
  return (
    drawing &&
    html`<figure id="${exhibit.id}" class="drawing"><div class="scroll">${drawing}</div>${captionOf(exhibit, save)}</figure>`
  );
}

export interface Section {
  id: string;
  title: string;
  /** A section with none of these is left out. */
  parts: (Markup | false)[];
}

export function paragraph(text: string): Markup {
  return html`<p>${prose(text)}</p>`;
}
