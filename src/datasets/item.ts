/** What a reader yields. Readers know formats; cutting and labelling come after, in worker threads. */

import type { SourceFile } from "../code/syntax.ts";
import type { Drop, Provenance, Sample } from "./sample.ts";

export interface SampleItem {
  kind: "sample";
  sample: Sample;
}

/** A vulnerable function and its fix: two samples, whose flaw lines follow from the difference. */
export interface PairItem {
  kind: "pair";
  id: string;
  /** The ids of the two samples, where the dataset gives each its own. */
  ids?: { before: string; after: string };
  before: string;
  after: string;
  provenance: Provenance;
}

/** The files of one SARD or Juliet test case, still to be cut into functions. */
export interface ProgramItem {
  kind: "program";
  id: string;
  /** Without the support files that every case repeats. */
  files: SourceFile[];
  /** Flaw lines by file path. Absent when no manifest lists the case; names then decide the labels. */
  flaws?: Record<string, number[]>;
  provenance: Provenance;
}

/** One sample that could not be read. A lost pair is two of these. */
export interface DropItem extends Drop {
  kind: "drop";
}

/** A choice that the reader made and the user should see, such as which columns it took. */
export interface NoteItem {
  kind: "note";
  note: string;
}

/** The items that hold code. */
export type Material = SampleItem | PairItem | ProgramItem;

export type Item = Material | DropItem | NoteItem;

/** Column names that override recognition. */
export interface Columns {
  code?: string;
  label?: string;
  before?: string;
  after?: string;
  id?: string;
}

export interface DatasetSource {
  name: string;
  paths: string[];
  columns?: Columns;
}
