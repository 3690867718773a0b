/** A scan as a SARIF 2.1.0 log, and the caveat that every form of a scan carries. */

import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { counted, formatFixed, formatPercent } from "../base/format.ts";
import { version } from "../base/paths.ts";
import type { Scan, ScannedFunction, ScanningModel } from "./scan.ts";

const ruleId = "high-score";

export function precisionCaveat({ measured, trainedOn }: ScanningModel): string {
  const { on, samples, precision, recall } = measured;
  return (
    `A score is not a finding. On ${counted(samples, `${on} sample`)} of ${trainedOn.name ?? "its own dataset"} ` +
    `(whose training part is ${formatPercent(trainedOn.vulnerable / trainedOn.samples)} vulnerable), the model's precision was ` +
    `${formatPercent(precision)} and its recall ${formatPercent(recall)}. Expect lower precision on other code.`
  );
}

/** Relative to the working folder if the file is inside it, as code hosts expect. Otherwise a `file:` URL. */
function uriOf(file: string): string {
  const path = relative(".", file);
  const parts = path.split(sep);
  return parts[0] === ".." || isAbsolute(path) ? pathToFileURL(file).href : parts.map(encodeURIComponent).join("/");
}

function locationOf(file: string, region?: { startLine: number; endLine?: number }): object {
  return { physicalLocation: { artifactLocation: { uri: uriOf(file) }, ...(region && { region }) } };
}

/** In a message, braces would mark placeholders and brackets links. */
function messageFrom(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replace(/[[\]\\]/g, "\\$&") };
}

function resultOf({ file, name, startLine, endLine, score, slice }: ScannedFunction, model: ScanningModel): object {
  const summary = `${name} scores ${formatFixed(score)}, against a threshold of ${formatFixed(model.threshold)}.`;
  return {
    ruleId,
    ruleIndex: 0,
    level: "note",
    rank: 100 * score,
    message: messageFrom(`${summary} ${precisionCaveat(model)}`),
    locations: [{ ...locationOf(file, { startLine, endLine }), logicalLocations: [{ name, kind: "function" }] }],
    ...(slice && {
      relatedLocations: slice.lines.map((line, id) => ({
        id,
        ...locationOf(file, { startLine: line }),
        message: messageFrom(`In the highest-scoring slice (${slice.kind}).`),
      })),
    }),
    properties: { score },
  };
}

function notificationsOf({ skipped, partlyParsed }: Scan): object[] {
  return [
    ...skipped.map(({ file, reason }) => ({ file, text: `Not scanned: ${reason}.` })),
    ...partlyParsed.map((file) => ({ file, text: "Only partly parsed." })),
  ].map(({ file, text }) => ({ level: "warning", message: messageFrom(text), locations: [locationOf(file)] }));
}

/** One result, at level "note", for each listed function that is flagged. */
export function toSarif(scan: Scan): object {
  const { model, counts, functions, withoutFunctions } = scan;
  const rule = {
    id: ruleId,
    name: "HighVulnerabilityScore",
    shortDescription: messageFrom(`A ${model.detector} model scores this function at or above its threshold.`),
    fullDescription: messageFrom(precisionCaveat(model)),
    defaultConfiguration: { level: "note" },
  };
  return {
    $schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "vulnassay", version, rules: [rule] } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notificationsOf(scan) }],
        results: functions.filter(({ flagged }) => flagged).map((fn) => resultOf(fn, model)),
        properties: { model, counts, withoutFunctions },
      },
    ],
  };
}
