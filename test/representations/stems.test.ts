import fc from "fast-check";
import { expect, test } from "vitest";
import { createWordTable, packWords } from "../../src/datasets/packing/words.ts";
import { isStem, stemsOf } from "../../src/representations/stems.ts";
import { vocabularyLookup, vocabularyWithStems } from "../../src/representations/vocabulary.ts";

test.each([
  ["virtio_net_reset", ["virtio_net_*", "virtio_*"]],
  ["__kmalloc_", ["__*"]],
  ["getBitCount", ["getBit*", "get*"]],
  ["0xff00", ["0x*"]],
  ['"bad length %d"', ['"bad length*', '"bad*', '"*']],
  ["count", []],
  ["->*", []],
])("the stems of %s", (word, stems) => expect(stemsOf(word)).toEqual(stems));

test("a stem is the start of its word, and no operator is a stem", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^"?[aB0x_ ]{0,60}$/), (word) => {
      for (const stem of stemsOf(word)) expect(isStem(stem) && word.startsWith(stem.slice(0, -1))).toBe(true);
    }),
  );
  expect(["*", ".*", "->*", '"a*"'].filter(isStem)).toEqual([]);
});

test("a rare word is read as its longest stem that enough samples hold", () => {
  const table = createWordTable();
  const samples = ["net_tx_a net_free own_a own_b", "net_tx_b net_free", "net_rx_a"];
  const sequences = samples.map((text) => packWords(text.split(" "), table));
  const vocabulary = vocabularyWithStems({ words: table.words, sequences }, 2);
  const ids = vocabularyLookup(vocabulary, ["net_free", "net_tx_new", "net_rx_a", "own_a"]);
  expect(Array.from(ids, (id) => vocabulary[id])).toEqual(["net_free", "net_tx_*", "net_*", "<unknown>"]);
});
