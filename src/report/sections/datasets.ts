/** What the datasets hold: the paper's Table 2, and how their code parses. */

import { sum } from "simple-statistics";
import { distinct } from "../../base/collections.ts";
import { listCounts } from "../../characterize/finding.ts";
import type { DatasetProfile } from "../../characterize/profile.ts";
import { type Section, showTable } from "../exhibits.ts";
import { clipped, html } from "../markup.ts";
import { type Cell, type Column, count, percent, type Row, type Table } from "../table.ts";

const mostParts = 12;
const mostNotes = 20;

/** The largest parts of a mixed dataset. */
export function partsOf({ parts }: DatasetProfile): DatasetProfile["parts"] {
  return parts
    .toSorted((a, b) => b.samples - a.samples)
    .slice(0, mostParts)
    .map((part) => ({ ...part, part: clipped(part.part, 80) }));
}

function summaryTable(datasets: DatasetProfile[]): Table {
  const classes = (all: number, vulnerable: number): Cell[] => [
    count(all),
    count(vulnerable),
    count(all - vulnerable),
    percent(vulnerable / all),
  ];
  return {
    id: "table-2",
    name: "Table 2",
    title: "The datasets",
    caption: "Whatever was read and gave no sample is counted under its reason.",
    columns: ["Dataset", "Samples", "Vulnerable", "Safe", "Vulnerable (%)", "Read", "Left out"],
    rows: datasets.flatMap((dataset): Row[] => {
      const { name, counts } = dataset;
      const dropped = listCounts(Object.entries(counts.dropped)) || "none";
      return [
        { cells: [name, ...classes(counts.kept, counts.vulnerable), count(counts.read), dropped] },
        ...partsOf(dataset).map(({ part, samples, vulnerable }) => ({
          cells: [`${name}: ${part}`, ...classes(samples, vulnerable), "", ""],
          minor: true,
        })),
      ];
    }),
  };
}

function parseTable(datasets: DatasetProfile[]): Table {
  const statuses = ["clean", "repaired", "partial", "failed"] as const;
  const slots = (["vulnerable", "safe"] as const).flatMap((label) => statuses.map((status) => ({ label, status })));
  return {
    id: "parsing",
    title: "How the code parses",
    caption:
      "Repaired code parses once macros and directives are dealt with, partial code has lost statements, and failed code gave no function. A difference between the classes can give the label away.",
    columns: ["Dataset", ...slots.map(({ label, status }): Column => [`Of ${label} samples (%)`, status])],
    rows: datasets
      .filter(({ parse }) => Object.values(parse).some(Boolean))
      .map(({ name, parseByClass }) => ({
        cells: [
          name,
          ...slots.map(({ label, status }) =>
            percent(parseByClass[label][status] / sum(Object.values(parseByClass[label]))),
          ),
        ],
      })),
  };
}

export function datasetSection(datasets: DatasetProfile[]): Section {
  const notes = datasets
    .filter(({ notes }) => notes.length > 0)
    .map(({ name, notes }) => {
      const shown = distinct(notes)
        .slice(0, mostNotes)
        .map((note) => html`<div>${clipped(note, 400)}</div>`);
      return html`<dt>${name}</dt><dd>${shown}${notes.length > mostNotes && "The JSON file has them all."}</dd>`;
    });
  const parts = [
    showTable(summaryTable(datasets)),
    notes.length > 0 && html`<h3>How they were read</h3><dl>${notes}</dl>`,
    showTable(parseTable(datasets)),
  ];
  return { id: "datasets", title: "Datasets", parts };
}
