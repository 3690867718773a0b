import { join } from "node:path";
import type { Command } from "commander";
import { formatCount, formatFixed, formatPercent, formatSigned } from "../../base/format.ts";
import type { DatasetProfile, ProfileResults } from "../../characterize/profile.ts";
import { profileParts } from "../../characterize/profile-parts.ts";
import type { ProfileOptions } from "../../commands/profile.ts";
import {
  addCommand,
  type ColumnFlags,
  columnsOf,
  listOf,
  presetOption,
  representationsOption,
  seedOption,
  withColumnOptions,
} from "../options.ts";
import { type CommonFlags, present, textTable } from "../output.ts";
import { countsText } from "../scores-text.ts";

function featuresText({ parse, distributions, refused }: DatasetProfile): string[] {
  if (distributions.length === 0) return [];
  const statuses = Object.entries(parse).map(([status, count]) => `${formatCount(count)} ${status}`);
  const rows = distributions.map(({ feature, mean, median, vulnerable, safe, effect }) => [
    feature,
    formatFixed(mean, 2),
    ...[median, vulnerable?.median, safe?.median].map((value) => formatFixed(value, 1)),
    formatSigned(effect?.delta, 2),
  ]);
  return [
    [
      `Parsing: ${statuses.join(", ")}.`,
      ...refused.slice(0, 5).map(({ id, reason }) => `Refused ${id}: ${reason}.`),
    ].join("\n"),
    textTable([["Feature", "Mean", "Median", "vulnerable", "safe", "Cliff's δ"], ...rows]),
  ];
}

function similarityText({ similarity, entropy }: DatasetProfile): string[] {
  if (similarity.length === 0) return [];
  const rows = similarity.map(({ representation, space, samples, sampled, dInter, dIntra, separation, pValue }) => [
    `${representation}, ${space}`,
    `${formatCount(samples)}${sampled ? " (sampled)" : ""}`,
    ...[dInter, dIntra, separation].map((value) => formatFixed(value, 4)),
    formatFixed(pValue),
  ]);
  const table = textTable([["Similarity", "Samples", "D_inter", "D_intra", "Separation", "p"], ...rows]);
  return [`${table}\nEn_inter ${formatFixed(entropy.enInter)}, En_intra ${formatFixed(entropy.enIntra)}`];
}

function auditText({ findings, quality }: DatasetProfile): string[] {
  if (findings.length === 0) return [];
  const attributes = Object.entries(quality).map(([name, share]) => `${name} ${formatPercent(share)}`);
  const lines = findings.map(({ severity, summary, examples: [example] }) =>
    severity === "warning"
      ? `! ${summary}${example ? `\n    e.g. ${example.id}: ${example.note}` : ""}`
      : `- ${summary}`,
  );
  return [[`Audit: ${attributes.join(", ")}.`, ...lines].join("\n")];
}

function datasetText(dataset: DatasetProfile): string {
  const heading = [countsText(dataset.name, dataset.counts), ...dataset.notes].join("\n");
  return [heading, ...featuresText(dataset), ...similarityText(dataset), ...auditText(dataset)].join("\n\n");
}

function asText({ datasets, comparisons }: ProfileResults, out?: string): string {
  const rows = comparisons.map(({ feature, first, second, delta, interval, magnitude }) => [
    `${first} − ${second}`,
    feature,
    formatSigned(delta, 2),
    interval?.map((end) => formatSigned(end, 2)).join(" to ") ?? "–",
    magnitude,
  ]);
  return [
    ...datasets.map(datasetText),
    ...(rows.length > 0
      ? [textTable([["Compared", "Feature", "Cliff's δ", "95% interval", "Size"], ...rows.sort()], 2)]
      : []),
    ...(out ? [`Report: ${join(out, "report.html")}`] : []),
  ].join("\n\n\n");
}

export function addProfile(program: Command): void {
  const command = addCommand(
    program,
    "profile <dataset...>",
    "characterise and audit datasets, without training a detector",
  )
    .option("--only <parts>", `some of ${profileParts.join(",")}`, listOf(profileParts))
    .option("--out <folder>", "also write report.html and profile.json")
    .addOption(representationsOption("word2vec"))
    .option("--word2vec <file>", "measure similarity with a saved word2vec")
    .option("--save-word2vec <file>", "save the word2vec, to compare later datasets in the same space")
    .addOption(presetOption())
    .addOption(seedOption());
  withColumnOptions(command).action(async (datasets: string[], flags: CommonFlags & ColumnFlags & ProfileOptions) => {
    const { profile } = await import("../../commands/profile.ts");
    await present(
      flags,
      (context) => profile(datasets, { ...flags, columns: columnsOf(flags), ...context }),
      (results) => asText(results, flags.out),
    );
  });
}
