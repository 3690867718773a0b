/** The paper's last step: each characteristic of the training sets against the results of the detectors. */

import { factorial, mean, sampleRankCorrelation } from "simple-statistics";
import { distinct } from "../base/collections.ts";
import { formatPercent } from "../base/format.ts";
import type { DatasetProfile } from "../characterize/profile.ts";
import type { Associations, Summary } from "./results.ts";

function characteristicsOf({ counts, features, similarity, entropy }: DatasetProfile): Record<string, number | null> {
  const distances = similarity.flatMap(({ representation, space, dInter, dIntra, separation }) =>
    Object.entries({ D_inter: dInter, D_intra: dIntra, Separation: separation }).map(([name, value]) => [
      `${name} (${representation}, ${space})`,
      value,
    ]),
  );
  return {
    Samples: counts.kept,
    "Share vulnerable": counts.vulnerable / counts.kept,
    AvgCyclomatic: features.avgCyclomatic,
    AvgEssential: features.avgEssential,
    AvgLine: features.avgLine,
    AvgCountInput: features.avgCountInput,
    AvgCountOutput: features.avgCountOutput,
    En_inter: entropy.enInter,
    En_intra: entropy.enIntra,
    ...Object.fromEntries(distances),
  };
}

/** `summaries` has one per training set, detector and test set. */
export function associate(datasets: DatasetProfile[], summaries: Summary[]): Associations {
  const measured = datasets.map((dataset) => ({ dataset: dataset.name, values: characteristicsOf(dataset) }));
  const characteristics = distinct(measured.flatMap(({ values }) => Object.keys(values)));
  const rows = (["own", "outside"] as const).flatMap((test) => {
    const tested = summaries.filter((summary) => summary.test === test);
    return ["all", ...distinct(tested.map(({ detector }) => detector))].flatMap((detector) =>
      characteristics.flatMap((characteristic) => {
        const points = measured.flatMap(({ dataset, values }) => {
          const value = values[characteristic];
          const aucs = tested
            .filter((summary) => summary.trainedOn === dataset && (detector === "all" || summary.detector === detector))
            .flatMap(({ scores }) => scores.auc?.mean ?? []);
          return value == null || aucs.length === 0 ? [] : { dataset, value, auc: mean(aucs) };
        });
        return points.length > 0 ? { characteristic, test, detector, rho: spearman(points), points } : [];
      }),
    );
  });
  return { caveat: caveatFor(datasets.length), rows };
}

function spearman(points: { value: number; auc: number }[]): number | null {
  if (points.length < 3) return null;
  const rho = sampleRankCorrelation(
    points.map(({ value }) => value),
    points.map(({ auc }) => auc),
  );
  return Number.isNaN(rho) ? null : rho;
}

function caveatFor(datasets: number): string {
  const confounded =
    "Datasets differ in size, origin and labelling all at once, so a correlation cannot say which difference matters. Only the controlled experiments can.";
  if (datasets < 3) return `A correlation needs three training sets or more. ${confounded}`;
  const chance = formatPercent(2 / factorial(datasets), datasets > 4 ? 2 : 0);
  const weight = datasets < 5 ? "These correlations show almost nothing. " : "";
  return `${weight}With ${datasets} training sets, a characteristic that does not matter at all still gives a perfect correlation ${chance} of the time. ${confounded}`;
}
