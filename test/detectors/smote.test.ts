import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { rowOf } from "../../src/base/matrix.ts";
import { createRandom } from "../../src/base/random.ts";
import { smote } from "../../src/detectors/smote.ts";

function oversample(rare, commonCount, rareLabel = 1) {
  const points = [...rare, ...range(commonCount).map(() => [-50, -50])];
  const given = {
    vectors: { rows: points.length, columns: 2, data: Float32Array.from(points.flat()) },
    labels: Uint8Array.from(points, (_, i) => (i < rare.length ? rareLabel : 1 - rareLabel)),
  };
  const { vectors, labels } = smote(given, createRandom(1));
  expect(vectors.data.subarray(0, given.vectors.data.length)).toEqual(given.vectors.data);
  expect([...labels]).toEqual([...given.labels, ...range(commonCount - rare.length).map(() => rareLabel)]);
  return range(vectors.rows - points.length).map((i) => [...rowOf(vectors, points.length + i)]);
}

test.each([0, 1])("new points of class %i lie between near neighbours, never between clusters", (label) => {
  const cluster = (offset) => range(6).map((i) => [offset + i, 2 * (offset + i)]);
  const made = oversample([...cluster(0), ...cluster(100)], 300, label);
  for (const [x, y] of made) {
    expect(y).toBeCloseTo(2 * x, 3);
    expect(x % 100).toBeGreaterThanOrEqual(0);
    expect(x % 100).toBeLessThanOrEqual(5);
  }
  expect(new Set(made.map(([x]) => x)).size).toBeGreaterThan(280);
  expect(made.filter(([x]) => x > 50).length / made.length).toBeCloseTo(0.5, 0.7);
});

test("a lone point is repeated, and equal classes are left as they are", () => {
  expect(oversample([[3, 4]], 2)).toEqual([[3, 4]]);
  expect(oversample([[3, 4]], 1)).toEqual([]);
});
