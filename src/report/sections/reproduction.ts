/** The options, versions and data that give these figures again. */

import { listCounts } from "../../characterize/finding.ts";
import type { DatasetProfile } from "../../characterize/profile.ts";
import type { StudyDataset } from "../../study/results.ts";
import { paragraph, type Section, showTable } from "../exhibits.ts";
import { clipped } from "../markup.ts";
import { count, type Table } from "../table.ts";

export interface Recipe {
  settings: object;
  versions: Record<string, string>;
  datasets: (DatasetProfile | StudyDataset)[];
}

function settingText(value: unknown): string {
  if (Array.isArray(value)) return value.join(", ") || "none";
  if (value === null || value === false) return "no";
  if (typeof value !== "object") return value === true ? "yes" : String(value);
  return Object.entries(value)
    .map(([name, inner]) => `${name} ${settingText(inner)}`)
    .join("; ");
}

function splitTable(datasets: Recipe["datasets"]): Table {
  return {
    id: "splits",
    title: "Splits",
    caption: "The number of samples in each part. The folder `splits` beside this report lists their ids.",
    columns: ["Dataset", "Seed", "Training", "Validation", "Test", "Removed"],
    keys: 1,
    rows: datasets.flatMap((dataset) =>
      ("splits" in dataset ? dataset.splits : []).map(({ seed, train, validation, test, removed }) => ({
        cells: [
          dataset.name,
          String(seed),
          ...[train, validation, test].map(count),
          listCounts(Object.entries(removed)) || "none",
        ],
      })),
    ),
  };
}

export function reproductionSection({ settings, versions, datasets }: Recipe): Section {
  const entries = [
    ...Object.entries(settings).flatMap(([name, value]) =>
      value === undefined ? [] : [["Option", name, clipped(settingText(value), 2000)]],
    ),
    ...Object.entries(versions).map((entry) => ["Version", ...entry]),
    ...datasets.map(({ name, fingerprint }) => ["Fingerprint", name, fingerprint]),
  ];
  const recipe = showTable({
    id: "recipe",
    title: "Options, versions and data",
    caption:
      "A fingerprint is a hash of a dataset's samples, in order. The same options, versions and data give the same results.",
    columns: ["Kind", "Name", "Value"],
    keys: 1,
    rows: entries.map((cells) => ({ cells })),
  });
  const source = paragraph(
    "Written by vulnassay, whose docs/methods.md gives the method in full. The paper is Liu et al., “Investigating the impact of vulnerability datasets on deep learning-based vulnerability detectors”, PeerJ Computer Science 2022, doi 10.7717/peerj-cs.975.",
  );
  return { id: "reproduction", title: "Reproduction", parts: [source, recipe, showTable(splitTable(datasets))] };
}
