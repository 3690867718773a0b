/**
 * Cuts a stream of bytes into JSON values without parsing them. Each then goes to `JSON.parse`, which is several times
 * faster than a streaming parser and lets one bad value be reported while the rest are read.
 */

import type { DatasetFile } from "../files/file.ts";
import { limits } from "../files/limits.ts";

export interface Frame {
  /** The line, or in an array the element, counted from 1. */
  position: number;
  /** Absent when the value is over the size limit. */
  bytes?: Buffer;
}

const [lineFeed, space, quote, comma, backslash] = Buffer.from('\n ",\\');
const [openBrace, closeBrace, openBracket, closeBracket] = Buffer.from("{}[]");

/** The pieces of a value that spans chunks. Past the limit they are let go. */
class Pieces {
  private pieces: Buffer[] = [];
  size = 0;
  limit: number;

  constructor(firstLimit: number) {
    this.limit = firstLimit;
  }

  add(piece: Buffer): void {
    this.size += piece.length;
    if (this.size > this.limit) this.pieces = [];
    else this.pieces.push(piece);
  }

  take(position: number): Frame {
    const { pieces, size, limit } = this;
    this.pieces = [];
    this.size = 0;
    this.limit = limits.rowBytes;
    return size > limit ? { position } : { position, bytes: pieces.length === 1 ? pieces[0] : Buffer.concat(pieces) };
  }
}

/** JSON Lines. The first line may be a whole table, so it has the larger limit. */
export async function* lineFrames(file: DatasetFile): AsyncGenerator<Frame[]> {
  const pieces = new Pieces(limits.documentBytes);
  let line = 1;
  for await (const chunk of file.chunks()) {
    const frames: Frame[] = [];
    let start = 0;
    for (let end = chunk.indexOf(lineFeed); end >= 0; end = chunk.indexOf(lineFeed, start)) {
      pieces.add(chunk.subarray(start, end));
      frames.push(pieces.take(line++));
      start = end + 1;
    }
    pieces.add(chunk.subarray(start));
    yield frames;
  }
  yield [pieces.take(line)];
}

/** Where a scan stands between chunks. */
interface Scan {
  depth: number;
  inString: boolean;
  /** The last chunk ended on a backslash in a string. */
  escaped: boolean;
}

/** The offset just past the end of the value that `scan` is in, or −1 if it goes on past the chunk. */
function endOfValue(chunk: Buffer, from: number, scan: Scan): number {
  let { depth, inString } = scan;
  let at = from + Number(scan.escaped);
  for (; at < chunk.length; at++) {
    const byte = chunk[at];
    if (inString) {
      if (byte === backslash) at++;
      // No string holds a raw line break, so one ends a string that has lost its quote.
      else if (byte === quote || byte === lineFeed) inString = false;
    } else if (byte === quote) inString = true;
    else if (byte === openBrace || byte === openBracket) depth++;
    else if (depth === 0 ? byte === comma : (byte === closeBrace || byte === closeBracket) && --depth === 0) {
      Object.assign(scan, { depth: 0, inString: false, escaped: false });
      return at + 1;
    }
  }
  Object.assign(scan, { depth, inString, escaped: at > chunk.length });
  return -1;
}

/** The elements of a top-level array, or else top-level values that span lines. */
export async function* valueFrames(file: DatasetFile, inArray: boolean): AsyncGenerator<Frame[]> {
  const pieces = new Pieces(inArray ? limits.rowBytes : limits.documentBytes);
  const scan: Scan = { depth: 0, inString: false, escaped: false };
  let position = 1;
  let isOpen = false;
  for await (const chunk of file.chunks()) {
    const frames: Frame[] = [];
    for (let at = 0; at < chunk.length; ) {
      const byte = chunk[at];
      const opensArray: boolean = inArray && !isOpen && byte === openBracket;
      if (pieces.size === 0 && (opensArray || byte <= space || byte > 127 || byte === comma || byte === closeBracket)) {
        if (opensArray || byte === closeBracket) isOpen = opensArray;
        at++;
        continue;
      }
      const end = endOfValue(chunk, at, scan);
      pieces.add(chunk.subarray(at, end < 0 ? chunk.length : end));
      if (end < 0) break;
      frames.push(pieces.take(position++));
      at = end;
    }
    yield frames;
  }
  if (pieces.size > 0) yield [pieces.take(position)];
}
