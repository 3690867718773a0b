/** The code behind the t-SNE points: which points are drawn, and their code packed within a fixed number of bytes. */

import { gzipSync } from "node:zlib";
import type { Plot } from "../characterize/profile.ts";
import type { Sample } from "../datasets/sample.ts";
import type { Listing } from "./browser/script.ts";
import type { Dot } from "./figures/scatter.ts";
import { clipped } from "./markup.ts";

const mostInPlot = 1200;
const mostInAll = 12_000;
const longestListing = 12_000;
const longestLine = 6000;
/** Base64 makes it 8 MB. */
const mostBytes = 6_000_000;

/** Too long a sample is cut to the lines around its first flaw line. */
export function listingOf(dataset: string, sample: Sample): Listing {
  const all = sample.code.trimEnd().split(/\r\n?|\n/);
  const lines = all.map((line) => clipped(line, longestLine));
  const flaw = (sample.flawLines ?? []).reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  let start = flaw <= lines.length ? Math.max(1, flaw) - 1 : 0;
  let end = start;
  for (let room = longestListing; room > 0 && end - start < lines.length; ) {
    if (end < lines.length) room -= lines[end++].length + 1;
    if (start > 0) room -= lines[--start].length + 1;
  }
  const facts = [
    dataset,
    sample.label === 1 ? "vulnerable" : "safe",
    sample.project,
    sample.cve,
    sample.cwe?.join(", "),
    sample.flawLinesInferred && "flaw lines inferred from the fix",
    end - start < lines.length && `lines ${start + 1} to ${end} of ${lines.length}`,
  ];
  return {
    id: clipped(sample.id, 300),
    facts: clipped(facts.filter(Boolean).join(" · "), 300),
    firstLine: start + 1,
    lines: lines.slice(start, end),
    flawLines: sample.flawLines?.filter((line) => line > start && line <= end) ?? [],
  };
}

export interface Packed {
  /** For each plot. */
  dots: Dot[][];
  /** A JSON array of listings, gzipped, in base64. */
  listings: string;
}

/** A plot's points are in random order, so its first few are a random sample. Plots share their listings. */
export function packPlots(plots: Plot[], budget = mostBytes): Packed {
  let limit = Math.min(mostInPlot, Math.floor(mostInAll / plots.length));
  for (;;) {
    const places = new Map<string, number>();
    const listings: Listing[] = [];
    const dots = plots.map(({ dataset, points }) =>
      points.slice(0, limit).map(({ x, y, sample }): Dot => {
        const key = JSON.stringify([dataset, sample.id]);
        const place = places.get(key) ?? listings.push(listingOf(dataset, sample)) - 1;
        places.set(key, place);
        return { x, y, label: sample.label, sample: place };
      }),
    );
    const bytes = gzipSync(JSON.stringify(listings));
    if (bytes.length <= budget || limit === 0) return { dots, listings: bytes.toString("base64") };
    limit = Math.floor((0.95 * Math.max(...dots.map(({ length }) => length)) * budget) / bytes.length);
  }
}
