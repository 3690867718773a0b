/**
 * Audits real datasets, cleans them, and audits the copies. Usage: tsx bench/audit.ts DATA_FOLDER [PART...]
 * A part is a dataset's name, `flipped` (wrong labels planted in synthetic data) or `scale`.
 */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatCount, formatFixed, formatPercent } from "#dist/base/format.js";
import { createRandom, draw, shuffled } from "#dist/base/random.js";
import { auditCorpus } from "#dist/characterize/audit.js";
import { rankLabels } from "#dist/characterize/label-ranking.js";
import { clean } from "#dist/commands/clean.js";
import type { Corpus } from "#dist/datasets/corpus.js";
import { corpusOf, loadCorpus } from "#dist/datasets/load.js";
import { parseDataset } from "#dist/datasets/source.js";
import { generateSamples } from "#dist/datasets/synthetic/generate.js";

const [folder, ...parts] = process.argv.slice(2);

/** Prints the findings whose check matches. */
function report(title: string, corpus: Corpus, shown: RegExp): void {
  const start = process.cpuUsage();
  const { findings, quality } = auditCorpus(corpus);
  const { user, system } = process.cpuUsage(start);
  const shares = Object.entries(quality).map(([name, share]) => `${name} ${formatFixed(share)}`);
  const cost = `${formatFixed((user + system) / 1e6, 1)} s of CPU, peak ${process.resourceUsage().maxRSS >> 10} MB`;
  console.log(`${title}: ${formatCount(corpus.entries.length)} samples, ${shares.join(", ")} (${cost})`);
  for (const { check, summary } of findings) if (shown.test(check)) console.log(`  ${check}: ${summary}`);
}

function withShuffledLabels(corpus: Corpus): Corpus {
  const donors = shuffled(createRandom(1), corpus.entries);
  const entries = corpus.entries.map((entry, row) => {
    return { ...entry, sample: { ...entry.sample, label: donors[row].sample.label } };
  });
  return { ...corpus, entries };
}

async function auditAndClean(name: string): Promise<void> {
  const paths = (name === "fixes" ? ["linux-fixes", "bigvul"] : [name]).map((part) => join(folder, part));
  const corpus = await loadCorpus({ name, paths });
  report(name, corpus, /./);
  report(`${name}, labels shuffled`, withShuffledLabels(corpus), /shortcut/);
  const out = mkdtempSync(join(tmpdir(), "vulnassay-bench-"));
  try {
    const { counts } = await clean({ name, paths }, { out });
    console.log(`${name}, removed: ${JSON.stringify(counts.dropped)}`);
    report(`${name}, cleaned`, await loadCorpus(parseDataset(out)), /duplicate|conflict|leak|shortcut/);
  } finally {
    rmSync(out, { recursive: true });
  }
}

async function findFlippedLabels(): Promise<void> {
  for (const size of [500, 2000, 10_000]) {
    const samples = generateSamples({ size });
    const flipped = new Set(draw(createRandom(1), samples, size / 10));
    for (const sample of flipped) sample.label = sample.label ? 0 : 1;
    const top = rankLabels(await corpusOf("flipped", samples)).ranking.slice(0, flipped.size);
    const hits = top.filter(({ row }) => flipped.has(samples[row])).length;
    console.log(`${formatCount(size)} samples: ${formatPercent(hits / top.length)} of the top tenth were flipped`);
  }
}

async function measureScale(): Promise<void> {
  for (const size of [30_000, 300_000]) {
    report("synthetic", await corpusOf("synthetic", generateSamples({ size, diversity: 1 })), /duplicate/);
  }
}

for (const part of parts.length > 0 ? parts : ["devign", "reveal", "fixes", "sysevr", "flipped", "scale"]) {
  if (part === "flipped") await findFlippedLabels();
  else if (part === "scale") await measureScale();
  else await auditAndClean(part);
}
