/** Reading packed slices. */

import type { PackedSlice, PackedSlices, WordIds } from "./corpus.ts";

/** The slice's statements end to end, masked but not renamed. `slice.anchorToken` is a position in these. */
export function sliceTokens({ statements }: PackedSlices, slice: PackedSlice): WordIds {
  const { words, offsets } = statements;
  const tokens = new Uint32Array(slice.statements.reduce((length, i) => length + offsets[i + 1] - offsets[i], 0));
  let at = 0;
  for (const i of slice.statements) for (let j = offsets[i]; j < offsets[i + 1]; j++) tokens[at++] = words[j];
  return tokens;
}
