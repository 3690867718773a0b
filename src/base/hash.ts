import { createHash } from "node:crypto";

/** 128 bits of the SHA-256 of the parts, in hexadecimal. Each part's length is hashed too, so boundaries count. */
export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest().toString("hex", 0, 16);
}
