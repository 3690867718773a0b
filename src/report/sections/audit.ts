/** What the audit found in each dataset, with examples. */

import { counted } from "../../base/format.ts";
import type { Example, Finding } from "../../characterize/finding.ts";
import type { DatasetProfile } from "../../characterize/profile.ts";
import { type Section, showTable } from "../exhibits.ts";
import { clipped, html, type Markup, prose } from "../markup.ts";
import { count, percent, type Table } from "../table.ts";

/** In the whole report. */
const mostExamples = 600;

function qualityTable(datasets: DatasetProfile[]): Table {
  return {
    id: "quality",
    title: "Data quality",
    caption:
      "Croft et al.'s (2023) attributes, as shares of the samples; higher is better. Unique samples are those left once exact, renamed and near duplicates are removed. Consistent ones do not occur with the other label. Complete ones are whole functions.",
    columns: ["Dataset", "Unique (%)", "Consistent (%)", "Complete (%)", "Warnings"],
    rows: datasets.map(({ name, quality: { uniqueness, consistency, completeness }, findings }) => ({
      cells: [
        name,
        ...[uniqueness, consistency, completeness].map((share) => percent(share)),
        count(findings.filter(({ severity }) => severity === "warning").length),
      ],
    })),
  };
}

function showExample({ id, label, note, excerpt }: Example): Markup {
  return html`<li><code>${clipped(id, 200)}</code>${label !== undefined && ` (${label === 1 ? "vulnerable" : "safe"})`}:
    ${clipped(note, 300)}${excerpt && html`<pre>${excerpt}</pre>`}</li>`;
}

function showFinding({ check, severity, summary, explanation, examples }: Finding, most: number): Markup {
  const shown = examples.slice(0, most);
  const list =
    shown.length > 0 &&
    html`<details><summary>${counted(shown.length, "example")}</summary><ol>${shown.map(showExample)}</ol></details>`;
  return html`<div class="finding ${severity}"><p class="check"><b>${severity}</b> ${check}</p>
    <div><p>${clipped(summary, 1000)}</p><p class="why">${prose(explanation)}</p>${list}</div></div>`;
}

export function auditSection(datasets: DatasetProfile[]): Section {
  const audited = datasets.filter(({ quality, findings }) => quality.uniqueness !== null || findings.length > 0);
  const most = Math.floor(mostExamples / audited.flatMap(({ findings }) => findings).length);
  const lists = audited.map(
    ({ name, findings }) =>
      html`<h3>${name}</h3>${findings.length > 0 ? findings.map((one) => showFinding(one, most)) : html`<p>No check found anything.</p>`}`,
  );
  return { id: "audit", title: "Audit", parts: [showTable(qualityTable(audited)), ...lists] };
}
