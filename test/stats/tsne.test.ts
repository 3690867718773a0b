import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { type Matrix, rowOf } from "../../src/base/matrix.ts";
import { createRandom, randomNormal } from "../../src/base/random.ts";
import { pca } from "../../src/stats/pca.ts";
import { affinities } from "../../src/stats/tsne/affinities.ts";
import { nearestNeighbours } from "../../src/stats/tsne/neighbours.ts";
import { prepareRepulsion } from "../../src/stats/tsne/repulsion.ts";
import { tsne } from "../../src/stats/tsne/tsne.ts";
import reference from "./fixtures/reference.json" with { type: "json" };

/** Row i is in cluster i mod 3. */
function clusters(rows: number, columns: number, noise = 1): Matrix {
  const random = createRandom(1);
  const centre = (i: number) => (i % columns === Math.floor(i / columns) % 3 ? 10 : 0);
  return {
    rows,
    columns,
    data: Float32Array.from(range(rows * columns), (i) => centre(i) + noise * randomNormal(random)),
  };
}

test("PCA agrees with scikit-learn, up to the sign of each axis", () => {
  const { data } = pca({ rows: 12, columns: 4, data: Float32Array.from(reference.points.flat()) }, 2);
  const expected = reference.components.flat();
  expect([...data]).toEqual(expected.map((x, i) => expect.closeTo(x * Math.sign(data[i % 2] * expected[i % 2]), 4)));
});

test("without slack, the neighbours are those of brute force", () => {
  const points = clusters(200, 5);
  const { indices } = nearestNeighbours(points, 7, 1);
  for (const i of range(200)) {
    const distances = range(200).map((j) => Math.hypot(...rowOf(points, i).map((x, d) => x - rowOf(points, j)[d])));
    const nearest = range(200).sort((a, b) => distances[a] - distances[b]);
    expect(new Set(indices.subarray(7 * i, 7 * i + 7))).toEqual(new Set(nearest.slice(1, 8)));
  }
});

test("affinities have the perplexity asked for", () => {
  // Each point's neighbours are the next 20 round a ring, so no pair is mutual and a row is its own distribution.
  const indices = Uint32Array.from(range(1000), (i) => (Math.floor(i / 20) + 1 + (i % 20)) % 50);
  const squaredDistances = Float64Array.from(range(1000), (i) => 1e-6 * (i % 20) ** 2);
  const { values } = affinities({ k: 20, indices, squaredDistances }, 6);
  const entropy = values
    .subarray(0, 20)
    .reduce((sum, value) => sum - (value && 100 * value * Math.log(100 * value)), 0);
  expect(Math.exp(entropy)).toBeCloseTo(6, 3);
});

test.each([0.001, 0.3, 5])("repulsion is close to the sum over all pairs, at scale %f", (scale) => {
  const points = Float64Array.from(clusters(600, 2, 3).data, (x) => x * scale);
  const exact = new Float64Array(points.length);
  let total = -600;
  for (let i = 0; i < points.length; i += 2) {
    for (let j = 0; j < points.length; j += 2) {
      const w = 1 / (1 + (points[i] - points[j]) ** 2 + (points[i + 1] - points[j + 1]) ** 2);
      total += w;
      exact[i] += w * w * (points[i] - points[j]);
      exact[i + 1] += w * w * (points[i + 1] - points[j + 1]);
    }
  }
  const forces = new Float64Array(points.length);
  prepareRepulsion(points)(forces);
  expect(Math.hypot(...forces.map((force, i) => force * total - exact[i])) / Math.hypot(...exact)).toBeLessThan(0.1);
});

test.each([
  ["a few points", clusters(12, 4, 0.1)],
  ["clusters", clusters(600, 8)],
  ["many copies of three points", clusters(600, 8, 0)],
])("t-SNE keeps each point beside its own kind: %s", (_, points) => {
  const { indices } = nearestNeighbours(tsne(points, { seed: 1 }), 1, 1);
  expect([...indices].filter((nearest, i) => nearest % 3 !== i % 3)).toEqual([]);
});

test.each([0, 1, 2, 3, 5])("t-SNE of %i points is finite and repeatable", (rows) => {
  const layout = tsne(clusters(rows, 3), { seed: 1 });
  expect(layout.data.filter(Number.isFinite)).toHaveLength(2 * rows);
  expect(tsne(clusters(rows, 3), { seed: 1 })).toEqual(layout);
});
