/** Principal component analysis. */

import { PCA } from "ml-pca";
import { range } from "../base/collections.ts";
import { type Matrix, zeroMatrix } from "../base/matrix.ts";
import { dot, meanOfRows } from "./distances.ts";

function centredColumns(matrix: Matrix): Float64Array[] {
  return Array.from(meanOfRows(matrix, range(matrix.rows)), (mean, column) =>
    new Float64Array(matrix.rows).map((_, row) => matrix.data[row * matrix.columns + column] - mean),
  );
}

/** The centred rows on their first `components` axes, the widest first; fewer if there are fewer columns. */
export function pca(matrix: Matrix, components: number): Matrix {
  const projected = zeroMatrix(matrix.rows, Math.min(components, matrix.columns));
  if (matrix.rows < 2 || matrix.columns === 0) return projected;
  const columns = centredColumns(matrix);
  const scatter = columns.map(() => new Array<number>(columns.length));
  for (const [i, column] of columns.entries()) {
    for (let j = 0; j <= i; j++) scatter[i][j] = scatter[j][i] = dot(column, columns[j]);
  }
  const axes = new PCA(scatter, { isCovarianceMatrix: true }).getEigenvectors();
  for (let axis = 0; axis < projected.columns; axis++) {
    for (const [j, column] of columns.entries()) {
      const loading = axes.get(j, axis);
      for (let row = 0; row < column.length; row++)
        projected.data[row * projected.columns + axis] += loading * column[row];
    }
  }
  return projected;
}
