/** What every table format yields. */

/** Cells by column name. CSV gives text; JSON and Parquet give any value, and an integer past 2^53 as its digits. */
export type Cells = Record<string, unknown>;

export interface GoodRow {
  /** File and position, such as "train.csv, line 12". */
  where: string;
  cells: Cells;
}

export interface BadRow {
  where: string;
  cells?: undefined;
  problem: string;
  tooLarge?: boolean;
}

export type Row = GoodRow | BadRow;

export interface RowOptions {
  /** Column names that mark the header of a CSV file, besides the usual ones. */
  expected?: string[];
  /** Column names for a CSV or TSV file that starts with data. Later ones may be absent from the file. */
  headerless?: string[];
}

export function isCells(value: unknown): value is Cells {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function cellsOf(columns: readonly string[], values: readonly unknown[]): Cells {
  return Object.fromEntries(columns.map((column, i) => [column, values[i]]));
}
