import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { createRandom } from "../../src/base/random.ts";
import type { Entry, PackedSlices } from "../../src/datasets/corpus.ts";
import { drawSlices, passageReader, tokensSeen } from "../../src/detectors/passages.ts";

function entryOf(length: number, more: Partial<Entry> = {}): Entry {
  const tokens = Uint32Array.from(range(length));
  return { sample: { id: "1", code: "", label: 1 }, tokens, renamed: tokens, fingerprint: "", ...more };
}

test.each([
  ["a short function", 40, undefined, 0, 39],
  ["a long function", 900, undefined, 0, 499],
  ["a slice with an early anchor", 900, 100, 0, 499],
  ["a slice with a middle anchor", 900, 400, 150, 649],
  ["a slice with a late anchor", 900, 880, 400, 899],
])("the cut of %s", (_, length, anchorToken, first, last) => {
  const seen = tokensSeen(entryOf(length, { anchorToken }), "tokens");
  expect([seen[0], seen.at(-1)]).toEqual([first, last]);
});

const words = ["size", "=", "count", ";", "free", "(", ")"];

/** Two statements, `size = count ;` and `free ( count ) ;`, and a slice of the second for each label. */
function slicesOf(labels: (0 | 1 | null)[]): PackedSlices {
  return {
    statements: { words: Uint32Array.of(0, 1, 2, 3, 4, 5, 2, 6, 3), offsets: Uint32Array.of(0, 4, 9) },
    slices: labels.map((label) => ({ kind: "FC", statements: Uint32Array.of(1), anchorToken: 0, label })),
  };
}

test("each slice is renamed on its own", () => {
  const reader = passageReader(words, "renamed");
  const slices = slicesOf([0]);
  const read = (...statements: number[]) =>
    Array.from(
      reader.slice(slices, { ...slices.slices[0], statements: Uint32Array.from(statements) }),
      (id) => reader.words[id],
    ).join(" ");
  expect(read(0, 1)).toBe("VAR1 = VAR2 ; free ( VAR2 ) ;");
  expect(read(1)).toBe("free ( VAR1 ) ;");
});

test.each([
  ["keeps a lone vulnerable slice", [0, 0, 0, 0, 0, 0, 0, 1], [0, 0, 0, 1]],
  ["shares the places between the labels", [1, 1, 1, 1, 0, 0, 0], [0, 0, 1, 1]],
  ["leaves out slices without a label", [null, null], []],
  ["takes a function without slices whole", [], [1]],
] as [string, (0 | 1 | null)[], number[]][])("a draw of four %s", (_, labels, expected) => {
  const drawn = drawSlices(
    passageReader(words, "renamed"),
    entryOf(4, { slices: slicesOf(labels) }),
    4,
    createRandom(1),
  );
  expect(drawn.map(({ label }) => label).sort()).toEqual(expected);
});
