/** Row-major: element (i, j) is data[i * columns + j]. */
export interface Matrix {
  rows: number;
  columns: number;
  data: Float32Array;
}

export function zeroMatrix(rows: number, columns: number): Matrix {
  return { rows, columns, data: new Float32Array(rows * columns) };
}

/** A view, not a copy. */
export function rowOf(matrix: Matrix, row: number): Float32Array {
  return matrix.data.subarray(row * matrix.columns, (row + 1) * matrix.columns);
}

export function selectRows(matrix: Matrix, rows: readonly number[]): Matrix {
  const selected = zeroMatrix(rows.length, matrix.columns);
  for (const [i, row] of rows.entries()) selected.data.set(rowOf(matrix, row), i * matrix.columns);
  return selected;
}
