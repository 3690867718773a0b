import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/base/collections.ts";
import { connectToRoot } from "../../src/code/graphs/digraph.ts";
import { dominanceFrontiers, immediateDominators } from "../../src/code/graphs/dominators.ts";
import { skeletonOf, versionsOf } from "../../src/code/graphs/reaching-definitions.ts";

const size = 14;
const vertex = fc.nat(size - 1);
/** Vertex 1 is a likely target, so that some joins are wide. Nothing leads back to the root. */
const target = fc.oneof(fc.constant(1), fc.integer({ min: 1, max: size - 1 }));
const graphs = fc.array(fc.tuple(vertex, target), { maxLength: 40, size: "max" }).map((pairs) => {
  const edges = { from: pairs.map(([from]) => from), to: pairs.map(([, to]) => to) };
  connectToRoot(size, edges, 0, "ascending");
  return edges;
});

function reached({ from, to }, seeds, mayLeave = (_) => true) {
  const found = new Set(seeds);
  for (const v of found) if (mayLeave(v)) for (const i of range(from.length)) if (from[i] === v) found.add(to[i]);
  return found;
}

const dominates = (edges, a, b) => a === b || !reached(edges, [0], (v) => v !== a).has(b);

test("dominators and frontiers match their definitions", () => {
  fc.assert(
    fc.property(graphs, (edges) => {
      const dominators = immediateDominators(size, edges, 0);
      const frontiers = dominanceFrontiers(edges, dominators);
      const table = range(size).map((a) => range(size).map((b) => dominates(edges, a, b)));
      for (const v of range(size)) {
        const chain = [];
        for (let d = v; d >= 0; d = dominators[d]) chain.push(d);
        expect(new Set(chain)).toEqual(new Set(range(size).filter((d) => table[d][v])));
        const expected = edges.to.filter((to, i) => table[v][edges.from[i]] && (to === v || !table[v][to]));
        const found = frontiers.edges.filter((_, i) => frontiers.vertices[i] === v).map((edge) => edges.to[edge]);
        expect(new Set(found)).toEqual(new Set(expected));
      }
    }),
  );
});

test("a definition reaches a use exactly if a path joins them with no kill on the way", () => {
  const event = fc.tuple(fc.nat(1), fc.constantFrom("use", "kill", "add"));
  fc.assert(
    fc.property(graphs, fc.array(event, { minLength: size, maxLength: size }), (edges, at) => {
      const [locations, effects] = [at.map(([location]) => location), at.map(([, effect]) => effect)];
      const versions = versionsOf(skeletonOf(size, edges), {
        locationCount: 2,
        vertices: range(size),
        locations,
        effects,
      });
      for (const definition of range(size).filter((v) => effects[v] !== "use")) {
        const is = (v, effect) => locations[v] === locations[definition] && effects[v] === effect;
        const next = edges.to.filter((_, i) => edges.from[i] === definition);
        const live = reached(edges, next, (v) => !is(v, "kill"));
        const merged = reached(versions.merges, [versions.ofEvent[definition]]);
        const uses = range(size).filter((v) => is(v, "use"));
        expect(uses.filter((v) => merged.has(versions.ofEvent[v]))).toEqual(uses.filter((v) => live.has(v)));
      }
    }),
    { numRuns: 200 },
  );
});
