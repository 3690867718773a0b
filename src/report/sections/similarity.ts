/** How alike the samples are: the paper's Table 4, and the t-SNE plots. */

import { groupBy } from "../../base/collections.ts";
import { formatCount } from "../../base/format.ts";
import type { DatasetProfile, Plot } from "../../characterize/profile.ts";
import type { Distances } from "../../stats/distances.ts";
import { paragraph, type Section, showFigure, showTable } from "../exhibits.ts";
import { scatterFigure } from "../figures/scatter.ts";
import { packPlots } from "../listings.ts";
import { html, type Markup } from "../markup.ts";
import { type Cell, type Column, count, fixed, type Row, type Table } from "../table.ts";
import { partsOf } from "./datasets.ts";

const distanceLabels = ["D_inter", "D_intra", "Separation"];

function distanceCells(distances: Distances | undefined): Cell[] {
  return [distances?.dInter, distances?.dIntra, distances?.separation].map((value) => fixed(value, 4));
}

function similarityRows({ name, similarity, entropy }: DatasetProfile): Row[] {
  const groups = [...groupBy(similarity, ({ representation }) => representation)];
  const entropies = [fixed(entropy.enInter), fixed(entropy.enIntra)];
  return groups.map(([representation, spaces], i) => {
    const [flat, full] = ["tsne", "full"].map((wanted) => spaces.find(({ space }) => space === wanted));
    const distances = [...distanceCells(flat), ...distanceCells(full), fixed(full?.pValue)];
    return { cells: [name, representation, count(full?.samples), ...distances, ...(i === 0 ? entropies : ["", ""])] };
  });
}

function similarityTable(datasets: DatasetProfile[]): Table {
  return {
    id: "table-4",
    name: "Table 4",
    title: "Distances between and within the classes",
    caption:
      "D is the mean cosine distance between the classes (inter), or the sum of the means within each (intra). Separation is 2 D_inter − D_intra, and p tests it against shuffled labels. The paper measures after PCA and t-SNE, whose origin is arbitrary, so conclude from the full space. code2vec and ggnn learn from labels and are measured on held-out samples. En is the mean Kullback-Leibler divergence between samples' token frequencies, in nats (natural log), over one vocabulary shared by these datasets, smoothed by one extra token spread evenly over it; it does not depend on the representation.",
    columns: [
      "Dataset",
      "Representation",
      "Samples",
      ...distanceLabels.map((label): Column => ["t-SNE space", label]),
      ...[...distanceLabels, "p"].map((label): Column => ["Full space", label]),
      ["Tokens", "En_inter"],
      ["Tokens", "En_intra"],
    ],
    keys: 1,
    rows: datasets.flatMap(similarityRows),
  };
}

function partTable(datasets: DatasetProfile[]): Table {
  return {
    id: "part-distances",
    title: "Distances within the parts of mixed datasets",
    caption: "In the full space. A mixed dataset can look separated only because its parts differ in class balance.",
    columns: ["Dataset", "Part", "Representation", ...distanceLabels],
    keys: 2,
    rows: datasets.flatMap((dataset) =>
      partsOf(dataset).flatMap(({ part }) =>
        dataset.partSimilarity
          .filter((measured) => measured.part === part)
          .map((measured) => ({ cells: [dataset.name, part, measured.representation, ...distanceCells(measured)] })),
      ),
    ),
  };
}

function plotCaption({ dataset, representation, points }: Plot, drawn: number, datasets: DatasetProfile[]): string {
  const measured = datasets
    .find(({ name }) => name === dataset)
    ?.similarity.find((row) => row.representation === representation && row.space === "full");
  const all = measured?.samples ?? points.length;
  const samples = `${formatCount(all)} ${representation === "word2vec" ? "" : "held-out "}samples`;
  if (drawn === all) return `All ${samples}.`;
  const embedded = points.length < all ? ` (t-SNE saw ${formatCount(points.length)})` : "";
  return `A random ${formatCount(drawn)} of ${samples}${embedded}.`;
}

function scatterPlots(plots: Plot[], datasets: DatasetProfile[]): Markup {
  const { dots, listings } = packPlots(plots);
  const figures = plots.map((plot, i) => {
    const title = `${plot.dataset}, ${plot.representation}`;
    const caption = plotCaption(plot, dots[i].length, datasets);
    return showFigure({ id: `tsne-${i + 1}`, title, caption }, scatterFigure(title, dots[i]));
  });
  return html`<h3>t-SNE plots</h3>
    ${paragraph("Near points are similar samples; the axes and the distances between clusters mean nothing. Click a point to read its code, with flaw lines marked. The left and right arrow keys step through a plot.")}
    <div class="plots">${figures}</div><script type="text/plain" id="listings">${listings}</script>`;
}

export function similaritySection(datasets: DatasetProfile[], plots: Plot[]): Section {
  const parts = [
    showTable(similarityTable(datasets)),
    showTable(partTable(datasets)),
    plots.length > 0 && scatterPlots(plots, datasets),
  ];
  return { id: "similarity", title: "Similarity", parts };
}
