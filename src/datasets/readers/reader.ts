/** The shape of a reader, and the items that all of them make. */

import { bytesWithin, type DatasetFile, decode } from "../files/file.ts";
import { formatMiB, limits } from "../files/limits.ts";
import type { Columns, DropItem, Item, NoteItem } from "../item.ts";
import type { DropReason, Label, Provenance } from "../sample.ts";

/** A file that was claimed and turned out to hold no samples. If no file does, `reason` is the error. */
export interface Unfit {
  kind: "unfit";
  file: DatasetFile;
  reason: string;
}

export interface Claim {
  /** The files that `items` reads. */
  files: DatasetFile[];
  /** Files that belong to the format and are not read, such as Juliet's support code. */
  unread?: DatasetFile[];
  items(): AsyncIterable<Item | Unfit>;
}

/** Picks the files of one format from those that no earlier reader has claimed. */
export type Reader = (files: DatasetFile[], columns: Columns) => Claim | undefined | Promise<Claim | undefined>;

/** A claim on files that are read one by one. */
export function claimEach(files: DatasetFile[], read: (file: DatasetFile) => AsyncIterable<Item | Unfit>): Claim {
  return {
    files,
    async *items() {
      for (const file of files) yield* read(file);
    },
  };
}

export function drop(reason: DropReason, where: string, detail: string): DropItem {
  return { kind: "drop", reason, where, detail };
}

export function note(text: string): NoteItem {
  return { kind: "note", note: text };
}

/** "a, b, c and 4 more" */
export function someOf(names: readonly string[], most = 3): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** The text of a file that holds one sample or part of a program, with LF line ends, or why it has none. */
export async function sourceText(file: DatasetFile): Promise<string | DropItem> {
  const bytes = await bytesWithin(file, limits.rowBytes);
  if (!bytes) return drop("too-large", file.name, `over the limit of ${formatMiB(limits.rowBytes)}`);
  if (bytes.subarray(0, 8).includes(0)) return drop("bad-row", file.name, "UTF-16 or binary; save it as UTF-8 text");
  const text = decode(bytes);
  return text.includes("\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\r", "\n");
}

/** `values` without its undefined fields. */
export function defined<T extends object>(values: T): T {
  const result: Partial<T> = {};
  for (const key in values) if (values[key] !== undefined) result[key] = values[key];
  return result as T;
}

/** A source file that is one sample. */
export async function sampleOfFile(file: DatasetFile, label: Label, rest: Provenance & { id?: string }): Promise<Item> {
  const code = await sourceText(file);
  if (typeof code !== "string") return code;
  return { kind: "sample", sample: defined({ ...rest, id: rest.id ?? file.name, code, label }) };
}
