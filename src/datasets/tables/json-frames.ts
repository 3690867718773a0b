/**
 * Cuts a stream of bytes into JSON values without parsing them. Each then goes to `JSON.parse`, which is several times
 * faster than a streaming parser and lets one bad value be reported while the rest are read.
 */

import type { DatasetFile } from "../files/file.ts";
import { limits } from "../files/limits.ts";

export interface Frame {
  /** In JSON Lines. */
  line?: number;
  /** Absent when the value is over the size limit. */
  bytes?: Buffer;
}

const [lineFeed, space, quote, comma, colon, backslash] = Buffer.from('\n ",:\\');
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

  take(line?: number): Frame {
    const { pieces, size, limit } = this;
    this.pieces = [];
    this.size = 0;
    this.limit = limits.rowBytes;
    return size > limit ? { line } : { line, bytes: pieces.length === 1 ? pieces[0] : Buffer.concat(pieces) };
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
      for (start = end + 1; start < chunk.length && chunk[start] === lineFeed; start++) line++;
    }
    pieces.add(chunk.subarray(start));
    yield frames;
  }
  yield [pieces.take(line)];
}

/** Where the scan of one value stands between chunks. */
interface Scan {
  depth: number;
  inString: boolean;
  /** The last chunk ended on a backslash in a string. */
  escaped: boolean;
  /** The last byte outside strings that was not a space. */
  last: number;
  /** A quote is missing or stray, so strings and depth mean nothing until the next object starts. */
  broken: boolean;
}

function newScan(): Scan {
  return { depth: 0, inString: false, escaped: false, last: space, broken: false };
}

/** The offset of the quote that closes a string. Without one: the chunk's length, plus 1 if it ends within an escape. */
function endOfString(chunk: Buffer, from: number): number {
  let at = chunk.indexOf(quote, from);
  for (; ; at = chunk.indexOf(quote, at + 1)) {
    const end = at < 0 ? chunk.length : at;
    let run = 0;
    while (end - run > from && chunk[end - run - 1] === backslash) run++;
    if (at < 0 || run % 2 === 0) return end + (run % 2);
  }
}

/** Asked before parsing, which would spend time and memory on every level. */
export function isTooDeep(bytes: Buffer): boolean {
  let depth = 0;
  for (let at = 0; at < bytes.length && depth <= limits.nesting; at++) {
    const byte = bytes[at];
    if (byte === quote) at = endOfString(bytes, at + 1);
    else if (byte === openBrace || byte === openBracket) depth++;
    else if (byte === closeBrace || byte === closeBracket) depth--;
  }
  return depth > limits.nesting;
}

function opensObject(chunk: Buffer, at: number): boolean {
  return /^\{\s*"\w/.test(chunk.toString("latin1", at, at + 64));
}

/** Takes one byte outside strings. Tells whether the value ends after it. */
function step(scan: Scan, byte: number): boolean {
  const closes = byte === closeBrace || byte === closeBracket;
  scan.broken ||= scan.last === quote && !closes && byte !== comma && byte !== colon;
  scan.last = byte;
  if (scan.broken) return false;
  if (byte === quote) scan.inString = true;
  else if (byte === openBrace || byte === openBracket) scan.depth++;
  else return scan.depth === 0 ? byte === comma : closes && --scan.depth === 0;
  return false;
}

/** The offset at which the value ends, or −1 if it goes on past the chunk. */
function endOfValue(chunk: Buffer, from: number, scan: Scan): number {
  let at = from + Number(scan.escaped);
  for (; at < chunk.length; at++) {
    const byte = chunk[at];
    if (scan.inString) {
      at = endOfString(chunk, at);
      if (at >= chunk.length) break;
      scan.inString = false;
    } else if (byte === openBrace && scan.last === comma && (scan.broken ? opensObject(chunk, at) : scan.depth === 1)) {
      // In an object no comma is followed by a brace: the next element starts here.
      return at;
    } else if (byte > space && step(scan, byte)) return at + 1;
  }
  scan.escaped = at > chunk.length;
  return -1;
}

/** The elements of a top-level array, or else top-level objects that span lines. */
export async function* valueFrames(file: DatasetFile, inArray: boolean): AsyncGenerator<Frame[]> {
  const pieces = new Pieces(inArray ? limits.rowBytes : limits.documentBytes);
  let scan = newScan();
  let isOpen = false;
  for await (const chunk of file.chunks()) {
    const frames: Frame[] = [];
    for (let at = 0; at < chunk.length; ) {
      const byte = chunk[at];
      const isEdge: boolean = inArray && byte === (isOpen ? closeBracket : openBracket);
      // Bytes past 127 between values are a byte-order mark.
      if (pieces.size === 0 && (isEdge || byte <= space || byte > 127 || byte === comma)) {
        if (isEdge) isOpen = !isOpen;
        at++;
        continue;
      }
      const end = endOfValue(chunk, at, scan);
      pieces.add(chunk.subarray(at, end < 0 ? chunk.length : end));
      if (end < 0) break;
      frames.push(pieces.take());
      scan = newScan();
      at = end;
    }
    yield frames;
  }
  if (pieces.size > 0) yield [pieces.take()];
}
