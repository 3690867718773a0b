/** Principal component analysis. */

import { PCA } from "ml-pca";
import { range } from "../base/collections.ts";
import { type Matrix, rowOf, zeroMatrix } from "../base/matrix.ts";

/** The centred rows on their first `components` axes, the widest first; fewer if there are fewer columns. */
export function pca(matrix: Matrix, components: number): Matrix {
  const projected = zeroMatrix(matrix.rows, Math.min(components, matrix.columns));
  if (matrix.rows < 2 || matrix.columns === 0) return projected;
  const rows = range(matrix.rows).map((row) => Array.from(rowOf(matrix, row)));
  const model = new PCA(rows, { method: "covarianceMatrix" });
  projected.data.set(model.predict(rows, { nComponents: projected.columns }).to1DArray());
  return projected;
}
