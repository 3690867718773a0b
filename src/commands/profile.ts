/** `profile`: what datasets are like, without training a detector. */

import { join } from "node:path";
import { distinct } from "../base/collections.ts";
import type { Context } from "../base/context.ts";
import { requireChoice } from "../base/errors.ts";
import { type Preset, presets, sampleLimitOf } from "../base/presets.ts";
import { compareFeatures } from "../characterize/compare.ts";
import type { Geometry } from "../characterize/geometry.ts";
import { type Measurements, type ProfileResults, plotOf, profileOf } from "../characterize/profile.ts";
import { type ProfilePart, profileParts } from "../characterize/profile-parts.ts";
import type { Analysis, Corpus } from "../datasets/corpus.ts";
import type { Columns } from "../datasets/item.ts";
import { loadCorpus } from "../datasets/load.ts";
import { type DatasetSpec, sourcesOf } from "../datasets/source-list.ts";
import { type RepresentationName, representationNames, representationNeeds } from "../representations/names.ts";

export interface ProfileOptions extends Context {
  /** Default: all three. */
  only?: ProfilePart[];
  /** Default: word2vec. The other two are trained, and measured on held-out samples. */
  representations?: RepresentationName[];
  /** A folder for report.html and profile.json. */
  out?: string;
  preset?: Preset;
  seed?: number;
  /** A file that `saveWord2vec` wrote, to measure in the same space as an earlier run. */
  word2vec?: string;
  saveWord2vec?: string;
  columns?: Columns;
}

type Settings = ProfileOptions & Required<Pick<ProfileOptions, "representations" | "preset" | "seed">>;

/** The libraries behind each part load only when it is asked for. */
async function measureSimilarities(corpora: Corpus[], settings: Settings): Promise<Measurements[]> {
  const { measureGeometry } = await import("../characterize/geometry.ts");
  const { relativeEntropy } = await import("../characterize/similarity.ts");
  const { trainWord2vec } = await import("../representations/word2vec.ts");
  const { loadWord2vec, saveWord2vec } = await import("../representations/word2vec-file.ts");
  const word2vec = settings.word2vec ? await loadWord2vec(settings.word2vec) : await trainWord2vec(corpora, settings);
  if (settings.saveWord2vec) await saveWord2vec(settings.saveWord2vec, word2vec);
  const measured: Measurements[] = [];
  for (const [i, entropy] of relativeEntropy(corpora).entries()) {
    const geometries: Geometry[] = [];
    for (const name of settings.representations) {
      geometries.push(await measureGeometry(corpora[i], name === "word2vec" ? word2vec : name, settings));
    }
    measured.push({ geometries, entropy });
  }
  return measured;
}

export async function profile(
  datasets: DatasetSpec | DatasetSpec[],
  options: ProfileOptions = {},
): Promise<ProfileResults> {
  const { only = [...profileParts], preset = "standard", seed = 1, out } = options;
  const representations = distinct<RepresentationName>(options.representations ?? ["word2vec"]);
  for (const part of only) requireChoice("part", part, profileParts);
  for (const name of representations) requireChoice("representation", name, representationNames);
  requireChoice("preset", preset, presets);
  const sources = await sourcesOf([datasets].flat(), {
    columns: options.columns,
    outputs: [out, options.saveWord2vec],
  });
  const settings = { ...options, representations, preset, seed };

  // The audit asks whether failures to parse give the label away.
  const analyses: Analysis[] = only.includes("features") || only.includes("audit") ? ["features"] : [];
  if (only.includes("similarity")) analyses.push(...representations.flatMap((name) => representationNeeds[name]));
  const withoutTokens = only.every((part) => part === "features");
  const corpora: Corpus[] = [];
  for (const source of sources)
    corpora.push(await loadCorpus(source, { ...settings, analyses, withoutTokens, limit: sampleLimitOf(preset) }));

  const measured = only.includes("similarity")
    ? await measureSimilarities(corpora, settings)
    : corpora.map((): Measurements => ({ geometries: [] }));
  if (only.includes("audit")) {
    const { auditCorpus } = await import("../characterize/audit.ts");
    for (const [i, corpus] of corpora.entries())
      measured[i].audit = auditCorpus(corpus, { ...settings, others: corpora.toSpliced(i, 1) });
  }
  const results = {
    datasets: corpora.map((corpus, i) => profileOf(corpus, measured[i])),
    comparisons: compareFeatures(corpora),
  };
  if (out) {
    const { saveFile } = await import("../base/files.ts");
    const plots = corpora.flatMap((corpus, i) => measured[i].geometries.map((geometry) => plotOf(corpus, geometry)));
    await saveFile(join(out, "profile.json"), `${JSON.stringify(results, null, 2)}\n`);
    const { profileReport } = await import("../report/report.ts");
    const decisive = { only, representations, preset, seed, word2vec: options.word2vec };
    await saveFile(join(out, "report.html"), profileReport(results, plots, decisive));
  }
  return results;
}
