/** report.html, for a study or a profile. docs/report.md describes it for readers. */

import { version } from "../base/paths.ts";
import type { Plot, ProfileResults } from "../characterize/profile.ts";
import type { StudyResults } from "../study/results.ts";
import { html } from "./markup.ts";
import { pageOf } from "./page.ts";
import { auditSection } from "./sections/audit.ts";
import { datasetSection } from "./sections/datasets.ts";
import { detectorSection } from "./sections/detectors.ts";
import { associationSection, effectSection } from "./sections/evidence.ts";
import { featureSection } from "./sections/features.ts";
import { granularitySection } from "./sections/granularity.ts";
import { listed, studyHeader, studyOpening } from "./sections/opening.ts";
import { reproductionSection } from "./sections/reproduction.ts";
import { baselineSection } from "./sections/scores.ts";
import { similaritySection } from "./sections/similarity.ts";
import { variantSection } from "./sections/variants.ts";

export function studyReport(results: StudyResults, plots: Plot[]): string {
  const { datasets } = results;
  return pageOf({
    title: "What the datasets do to vulnerability detectors",
    header: studyHeader(results),
    opening: studyOpening(results),
    sections: [
      datasetSection(datasets),
      baselineSection(results),
      granularitySection(results),
      similaritySection(datasets, plots),
      detectorSection(results),
      featureSection(results),
      effectSection(results),
      associationSection(results.associations),
      variantSection(results),
      auditSection(datasets),
      reproductionSection(results),
    ],
  });
}

/** `settings` are the options that decide the figures. */
export function profileReport(results: ProfileResults, plots: Plot[], settings: object): string {
  const { datasets } = results;
  return pageOf({
    title: "Profile of vulnerability datasets",
    header: html`<p>Measured on ${listed(datasets)}. The method and the numbers of the tables follow Liu et al. (2022).</p>`,
    sections: [
      datasetSection(datasets),
      similaritySection(datasets, plots),
      featureSection(results),
      auditSection(datasets),
      reproductionSection({ settings, versions: { vulnassay: version, node: process.versions.node }, datasets }),
    ],
  });
}
