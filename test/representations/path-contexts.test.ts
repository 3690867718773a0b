import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { pathContexts, pathHash } from "../../src/representations/path-contexts.ts";

const everything = { contexts: Number.POSITIVE_INFINITY, perLeaf: Number.POSITIVE_INFINITY };

function treeOf(parents, words = parents.map(() => 0)) {
  return { parents: Int32Array.from(parents), words: Uint32Array.from(words) };
}

/** Each node climbs some steps from the one before it and hangs there, which keeps preorder. */
const trees = fc
  .array(fc.tuple(fc.constantFrom(0, 0, 0, 1, 1, 2, 5), fc.nat(2)), { maxLength: 60, size: "max" })
  .map((steps) => {
    const parents = [-1];
    for (const [climb] of steps) {
      let parent = parents.length - 1;
      for (let i = 0; i < climb && parent > 0; i++) parent = parents[parent];
      parents.push(parent);
    }
    return treeOf(parents, [0, ...steps.map(([, word]) => word)]);
  });

function pairsOf({ starts, ends }) {
  return range(starts.length).map((i) => [starts[i], ends[i]]);
}

function bruteForce({ parents, words }) {
  const nodes = range(parents.length);
  const leaves = nodes.filter((node) => !parents.includes(node));
  const ancestry = (node) => (node < 0 ? [] : [node, ...ancestry(parents[node])]);
  const contexts = [];
  for (const start of leaves) {
    for (const end of leaves.filter((leaf) => leaf > start)) {
      const up = ancestry(start).filter((node) => !ancestry(end).includes(node));
      const down = ancestry(end).filter((node) => !ancestry(start).includes(node));
      const top = parents[up.at(-1)];
      const siblings = nodes.filter((node) => parents[node] === top);
      const width = siblings.indexOf(down.at(-1)) - siblings.indexOf(up.at(-1));
      const path = [up.slice(1), [top], down.slice(1)].map((part) => part.map((node) => words[node])).join("|");
      if (up.length + down.length <= 8 && width <= 2) contexts.push({ start, end, path });
    }
  }
  return contexts;
}

test("with no budget, the contexts are all pairs within eight edges and a width of two", () => {
  fc.assert(
    fc.property(trees, (tree) => {
      const expected = bruteForce(tree).map(({ start, end }) => [start, end]);
      fc.pre(expected.length > 0);
      expect(pairsOf(pathContexts(tree, everything))).toEqual(expected);
    }),
  );
});

test("two contexts have the same hash exactly when they have the same path", () => {
  fc.assert(
    fc.property(trees, (tree) => {
      const contexts = bruteForce(tree).map(({ start, end, path }) => ({ path, hash: pathHash(tree, start, end) }));
      const count = (keyOf) => new Set(contexts.map(keyOf)).size;
      expect(count(({ hash }) => hash)).toBe(count(({ path }) => path));
      expect(count(({ hash, path }) => `${hash} ${path}`)).toBe(count(({ path }) => path));
    }),
  );
});

test("a budget keeps each leaf's nearest contexts", () => {
  const flat = treeOf([-1, 0, 0, 0, 0]);
  expect(pairsOf(pathContexts(flat, { contexts: 9, perLeaf: 1 })).join(" ")).toBe("1,2 2,3 3,4");
  expect(pairsOf(pathContexts(flat, { contexts: 4, perLeaf: 9 })).join(" ")).toBe("1,2 2,3 2,4 3,4");
});

test("a long function's contexts reach every part of it", () => {
  const tree = treeOf([-1, ...range(100_000).map((i) => (i % 4 === 0 ? 0 : i + 1 - (i % 4)))]);
  const { starts } = pathContexts(tree, { contexts: 200, perLeaf: 200 });
  expect(starts).toHaveLength(200);
  expect(new Set([...starts].map((start) => Math.floor(start / 1000))).size).toBe(100);
});

test("a tree with one leaf gives one context, however deep it is", () => {
  expect(pairsOf(pathContexts(treeOf([-1]), everything))).toEqual([[0, 0]]);
  expect(pairsOf(pathContexts(treeOf(range(50_000).map((i) => i - 1)), everything))).toEqual([[49_999, 49_999]]);
});
