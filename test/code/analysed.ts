/** Views of a program's analyses in source text, for assertions that can be judged by eye. */

import { wordsOf } from "../../src/code/flow/nodes.ts";
import { loadParser } from "../../src/code/parse.ts";
import { analyseProgram, featuresOf, gadgetsOf, graphOf, slicesOf } from "../../src/code/program.ts";

const parse = await loadParser();

/** A statement's tokens, with a space only between two words, and no closing semicolon. */
function textOf(file, span) {
  const words = wordsOf(file, span).join(" ").replace(/ ;$/, "");
  return words.replace(/(?<!\w) | (?!\w)/g, "");
}

/** `source` is the text of one file, or a map from paths to texts. The function is the one named, or else the first. */
export function analysed(source, name = undefined, options = {}) {
  const texts = typeof source === "string" ? { "sample.c": source } : source;
  const files = Object.entries(texts).map(([path, text]) => parse({ path, text: String(text) }));
  const program = analyseProgram(files, options);
  const fn = program.functions.find(({ parsed }) => name === undefined || parsed.name.endsWith(name));
  if (!fn) throw new Error(`No function ${name ?? ""} was found`);
  const graph = graphOf(program, fn);
  const statements = graph.statements.map((each) => (each.kind === "exit" ? "exit" : textOf(fn.file, each)));

  const vertexOf = (text) => {
    if (statements.filter((each) => each === text).length !== 1) throw new Error(`Not once in ${statements}: ${text}`);
    return statements.indexOf(text);
  };
  const sources = (vertex, kind) => graph.edges.filter((edge) => edge.kind === kind && edge.to === vertex);
  const labelled = (vertex, branch) => (branch ? `${statements[vertex]} ${branch}` : statements[vertex]);
  const inOrder = (vertices) => [...vertices].sort((a, b) => a - b).map((vertex) => statements[vertex]);
  const closure = (text, kinds, near, far) => {
    const found = new Set([vertexOf(text)]);
    for (const vertex of found) {
      for (const edge of graph.edges) if (kinds.includes(edge.kind) && edge[near] === vertex) found.add(edge[far]);
    }
    return inOrder(found);
  };
  const described = ({ slices }) =>
    slices.map((slice) => ({ ...slice, text: slice.statements.map((each) => textOf(each.file, each)) }));

  return {
    program,
    fn,
    graph,
    statements,
    names: program.functions.map(({ parsed }) => parsed.name),
    features: featuresOf(program, fn),
    successors: (text) =>
      graph.edges
        .filter((edge) => edge.kind === "flow" && edge.from === vertexOf(text))
        .map((edge) => labelled(edge.to, edge.branch)),
    controllers: (text) => sources(vertexOf(text), "control").map((edge) => labelled(edge.from, edge.branch)),
    /** The statements whose definitions reach this one. */
    reaching: (text) => inOrder(sources(vertexOf(text), "data").map((edge) => edge.from)),
    backward: (text) => closure(text, ["data", "control"], "to", "from"),
    forward: (text) => closure(text, ["data"], "from", "to"),
    slices: () => described(slicesOf(program, fn)),
    gadgets: () => described(gadgetsOf(program, fn)),
  };
}
