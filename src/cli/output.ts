import type { Context } from "../base/context.ts";
import { createProgressLine } from "./progress.ts";

export interface CommonFlags {
  json?: boolean;
  threads?: number;
}

/** Runs a command's work with progress on stderr, and prints its result as text or as one JSON document. */
export async function present<T>(
  flags: CommonFlags,
  work: (context: Context) => Promise<T>,
  asText: (result: T) => string,
): Promise<T> {
  const progress = createProgressLine(process.stderr);
  const result = await work({ threads: flags.threads, onProgress: progress.update }).finally(progress.clear);
  process.stdout.write(`${flags.json ? JSON.stringify(result, null, 2) : printable(asText(result))}\n`);
  return result;
}

/** Text from a dataset must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** Aligned columns: the first `textColumns` to the left, the others to the right. */
export function textTable(rows: string[][], textColumns = 1): string {
  const widths = rows[0].map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
