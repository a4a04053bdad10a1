export interface Matrix<Values = Float32Array> {
  /** Row by row. */
  values: Values;
  rows: number;
  columns: number;
}

export function transposed<Values extends Float32Array | Int8Array>({
  values,
  rows,
  columns,
}: Matrix<Values>): Values {
  const result = values.slice() as Values;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      result[column * rows + row] = values[row * columns + column] ?? 0;
  }
  return result;
}

/** Whole numbers from -limit to limit, and for each row the scale that restores it. */
export function quantizeRows(
  { values, rows, columns }: Matrix,
  limit: number,
): Matrix<Int8Array> & { scales: Float32Array } {
  const quantized = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const [start, end] = [row * columns, (row + 1) * columns];
    let largest = 0;
    for (let i = start; i < end; i++) largest = Math.max(largest, Math.abs(values[i] ?? 0));
    const scale = largest / limit || 1;
    for (let i = start; i < end; i++) quantized[i] = Math.round((values[i] ?? 0) / scale);
    scales[row] = scale;
  }
  return { values: quantized, rows, columns, scales };
}

export function columnsOf({ values, rows, columns }: Matrix, picked: readonly number[]): Matrix {
  const valuesOf = (row: number) => picked.map((column) => values[row * columns + column] ?? 0);
  return {
    values: Float32Array.from(Array.from({ length: rows }, (_, row) => valuesOf(row)).flat()),
    rows,
    columns: picked.length,
  };
}

/** The same shape, with zeros in these columns. */
export function withoutColumns(matrix: Matrix, dropped: readonly number[]): Matrix {
  const values = matrix.values.slice();
  for (let row = 0; row < matrix.rows; row++) {
    for (const column of dropped) values[row * matrix.columns + column] = 0;
  }
  return { ...matrix, values };
}
