/**
 * The typed arrays of many entries, end to end in three long ones. They cross threads and files in this form, and come
 * back as views, so that nothing is copied or allocated array by array.
 */

import { anchorKinds } from "../../code/analysis.ts";
import type { Entry, PackedGraph, PackedSlice, PackedSlices, PackedTree, WordIds, WordRuns } from "../corpus.ts";

export interface Columns {
  /** Word ids only, so that one pass renumbers them. */
  words: WordIds;
  /** Lengths, offsets and indices. */
  numbers: Uint32Array;
  bytes: Uint8Array;
}

export const analysisParts = ["tree", "graph", "slices"] as const;
export type AnalysisPart = (typeof analysisParts)[number];

/** An entry without its typed arrays. */
export type Head = Omit<Entry, "tokens" | "renamed" | AnalysisPart>;

export interface Core extends Columns {
  heads: Head[];
}

class Writer {
  private readonly arrays: Record<keyof Columns, ArrayLike<number>[]> = { words: [], numbers: [], bytes: [] };

  number(value: number): void {
    this.arrays.numbers.push([value]);
  }

  array(column: keyof Columns, values: ArrayLike<number>): void {
    this.number(values.length);
    this.arrays[column].push(values);
  }

  runs({ words, offsets }: WordRuns): void {
    this.array("words", words);
    this.array("numbers", offsets);
  }

  finish(): Columns {
    const { words, numbers, bytes } = this.arrays;
    return { words: join(words, Uint32Array), numbers: join(numbers, Uint32Array), bytes: join(bytes, Uint8Array) };
  }
}

function join<T extends Uint32Array | Uint8Array>(arrays: ArrayLike<number>[], Type: new (length: number) => T): T {
  const joined = new Type(arrays.reduce((length, array) => length + array.length, 0));
  let at = 0;
  for (const array of arrays) {
    if (array.length === 1) joined[at] = array[0];
    else joined.set(array, at);
    at += array.length;
  }
  return joined;
}

class Reader {
  private readonly columns: Columns;
  private readonly at = { words: 0, numbers: 0, bytes: 0 };

  constructor(columns: Columns) {
    this.columns = columns;
  }

  number(): number {
    return this.columns.numbers[this.at.numbers++];
  }

  array<Column extends keyof Columns>(column: Column): Columns[Column] {
    const length = this.number();
    this.at[column] += length;
    return this.columns[column].subarray(this.at[column] - length, this.at[column]) as Columns[Column];
  }

  runs(): WordRuns {
    return { words: this.array("words"), offsets: this.array("numbers") };
  }
}

interface Layout<T> {
  write: (writer: Writer, value: T) => void;
  read: (reader: Reader) => T;
}

const sliceLabels = [0, 1, null] as const;

type Packed = { tree: PackedTree; graph: PackedGraph; slices: PackedSlices };

const layouts: { [Part in AnalysisPart]: Layout<Packed[Part]> } = {
  tree: {
    write: (writer, { words, parents }) => {
      writer.array("words", words);
      writer.array("numbers", parents);
    },
    read: (reader) => {
      const words = reader.array("words");
      const { buffer, byteOffset, length } = reader.array("numbers");
      return { words, parents: new Int32Array(buffer, byteOffset, length) };
    },
  },
  graph: {
    write: (writer, { kinds, statements, edges }) => {
      writer.array("bytes", kinds);
      writer.runs(statements);
      writer.array("numbers", edges);
    },
    read: (reader) => ({ kinds: reader.array("bytes"), statements: reader.runs(), edges: reader.array("numbers") }),
  },
  slices: {
    write: (writer, { statements, lines, slices }) => {
      writer.runs(statements);
      writer.array("numbers", lines);
      writer.number(slices.length);
      for (const slice of slices) {
        writer.number(anchorKinds.indexOf(slice.kind));
        writer.array("numbers", slice.statements);
        writer.number(slice.anchorToken);
        writer.number(sliceLabels.indexOf(slice.label));
      }
    },
    read: (reader) => {
      const statements = reader.runs();
      const lines = reader.array("numbers");
      const slices: PackedSlice[] = [];
      for (let left = reader.number(); left > 0; left--) {
        slices.push({
          kind: anchorKinds[reader.number()],
          statements: reader.array("numbers"),
          anchorToken: reader.number(),
          label: sliceLabels[reader.number()],
        });
      }
      return { statements, lines, slices };
    },
  },
};

export function writeCore(entries: readonly Entry[]): Core {
  const writer = new Writer();
  const heads = entries.map(({ tokens, renamed, tree: _tree, graph: _graph, slices: _slices, ...head }) => {
    writer.array("words", tokens);
    writer.array("words", renamed);
    return head;
  });
  return { heads, ...writer.finish() };
}

export function readCore(core: Core): Entry[] {
  const reader = new Reader(core);
  return core.heads.map((head) =>
    Object.assign(head, { tokens: reader.array("words"), renamed: reader.array("words") }),
  );
}

export function writePart<Part extends AnalysisPart>(entries: readonly Partial<Packed>[], part: Part): Columns {
  const writer = new Writer();
  for (const entry of entries) {
    const value: Packed[Part] | undefined = entry[part];
    writer.number(value ? 1 : 0);
    if (value) layouts[part].write(writer, value);
  }
  return writer.finish();
}

/** Adds the part to the entries that it was written from. */
export function readPart<Part extends AnalysisPart>(entries: Partial<Packed>[], part: Part, columns: Columns): void {
  const reader = new Reader(columns);
  for (const entry of entries) if (reader.number()) entry[part] = layouts[part].read(reader);
}
