/** The sizes past which input is refused. */

const MiB = 2 ** 20;

export const limits = {
  /** One row of a table, one slice or one source file. */
  rowBytes: 64 * MiB,
  /** What cannot be streamed: a JSON file that is one object, a manifest, a compressed Parquet file. */
  documentBytes: 400 * MiB,
  /** Arrays and objects within one JSON value. */
  nesting: 64,
  /** An archive may expand to `freeExpansionBytes`, or to `expansionRatio` times its size if that is more. */
  expansionRatio: 500,
  freeExpansionBytes: 32 * MiB,
};

export function formatMiB(bytes: number): string {
  return `${Math.round(bytes / MiB)} MiB`;
}
