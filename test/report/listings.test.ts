import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { range } from "../../src/base/collections.ts";
import { listingOf, packPlots } from "../../src/report/listings.ts";

const noise = (seed, bytes) => createHash("shake128", { outputLength: bytes }).update(`${seed}`).digest("base64");
const unpack = (listings) => JSON.parse(gunzipSync(Buffer.from(listings, "base64")));

function plot(dataset, size, codeOf = (i) => `${dataset} ${i}`) {
  const points = range(size).map((i) => ({ x: 0, y: 0, sample: { id: `${i}`, label: i % 2, code: codeOf(i) } }));
  return { dataset, representation: "word2vec", points };
}

it("packs a sample once for all the plots of its dataset, and keeps datasets with the same ids apart", () => {
  const { dots, listings } = packPlots([plot("a", 3), plot("a", 2), plot("b", 1)]);
  const unpacked = unpack(listings);
  expect(unpacked).toHaveLength(4);
  expect(dots.map((own) => own.map(({ sample }) => unpacked[sample].lines[0]))).toEqual([
    ["a 0", "a 1", "a 2"],
    ["a 0", "a 1"],
    ["b 0"],
  ]);
});

it("draws fewer points when their code would pass the budget", () => {
  const { dots, listings } = packPlots([plot("a", 500, (i) => noise(i, 1000))], 100_000);
  expect(Buffer.from(listings, "base64").length).toBeLessThanOrEqual(100_000);
  expect(dots[0].length).toBeGreaterThan(80);
  expect(unpack(listings)).toHaveLength(dots[0].length);
});

it("cuts a long sample to the lines around its first flaw, and says so", () => {
  const code = range(9000).map((i) => `line ${i + 1};`);
  const listing = listingOf("a", { id: "x", label: 1, code: code.join("\r\n"), flawLines: [8900, 5000] });
  expect(listing.flawLines).toEqual([5000]);
  expect(listing.lines[5000 - listing.firstLine]).toBe("line 5000;");
  expect(listing.facts).toContain(
    `lines ${listing.firstLine} to ${listing.firstLine + listing.lines.length - 1} of 9000`,
  );
});

it("bounds a sample that is one huge line, and bears flaw lines outside the code", () => {
  const { lines, flawLines } = listingOf("a", { id: "x", label: 1, code: "x".repeat(1e6), flawLines: [0, 7] });
  expect(lines).toEqual([`${"x".repeat(5999)}…`]);
  expect(flawLines).toEqual([]);
});
