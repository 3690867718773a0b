import fc from "fast-check";
import { expect, test } from "vitest";
import { lex } from "../../src/code/lexer.ts";
import { loadParser } from "../../src/code/parse.ts";
import { analyseProgram, featuresOf, gadgetsOf, graphOf, linesDependingOn, slicesOf } from "../../src/code/program.ts";

const parse = await loadParser();

const simple = fc.constantFrom(
  ...["n = n + k;", "k = size(p);", "buf[k] = *p;", "p = buf + n;", "s->len += n;", "memcpy(buf, p, n);", "free(p);"],
  ...["{ int *k = &n; *k = total; }", "total = n / k;", "scan(&k);", "return n;", "goto out;", "break;", "continue;"],
);
const condition = fc.constantFrom("n < k", "!p", "s->len && (k = size(p))", "n ? k : total");
const { block } = fc.letrec((tie) => ({
  block: fc.array(tie("statement"), { minLength: 1, maxLength: 4 }).map((statements) => statements.join(" ")),
  statement: fc.oneof(
    { maxDepth: 3 },
    simple,
    simple,
    fc.tuple(condition, tie("block"), tie("block")).map(([c, a, b]) => `if (${c}) { ${a} } else { ${b} }`),
    fc.tuple(condition, tie("block")).map(([c, a]) => `for (k = 0; ${c}; k++) { ${a} }`),
    fc.tuple(condition, tie("block")).map(([c, a]) => `do { ${a} } while (${c});`),
    fc.tuple(tie("block"), tie("block")).map(([a, b]) => `switch (n) { case 1: ${a} default: ${b} }`),
  ),
}));
const sources = block.map(
  (body) =>
    `int size(char *q) { return strlen(q); }
     int work(char *p, int n, struct state *s) { char buf[8]; int k = 0; while (n) { ${body} } out: return k; }`,
);

/** Features and slices with each statement given by its tokens' positions, which no layout or name changes. */
function summaryOf(text) {
  const program = analyseProgram([parse({ path: "sample.c", text })]);
  return program.functions.map((fn) => {
    const { lines, codeLines, ...features } = featuresOf(program, fn) ?? {};
    const slices = [...slicesOf(program, fn).slices, ...gadgetsOf(program, fn).slices];
    return {
      features,
      slices: slices.map(({ kind, anchorToken, statements }) => [
        kind,
        anchorToken,
        statements.map((s) => [s.first, s.last]),
      ]),
    };
  });
}

test("layout and comments change no slice, and no feature but the line counts", () => {
  const gaps = fc.array(fc.constantFrom(" ", "\n", "\t", "\r\n\r\n", " /* if (x) { */ ", " // free(p);\n"), {
    minLength: 1,
  });
  fc.assert(
    fc.property(sources, gaps, (text, gap) => {
      const relaid = lex(text).map((token, i) => token.text + gap[i % gap.length]);
      expect(summaryOf(text)[1].features).toHaveProperty("essential");
      expect(summaryOf(relaid.join(""))).toEqual(summaryOf(text));
    }),
  );
});

test("consistent renaming changes no slice and no feature", () => {
  const names = ["size", "work", "q", "p", "n", "s", "k", "buf", "len", "total", "out", "scan", "state"];
  const others = [...names.slice(3), "constructor", "toString", "m_count"];
  fc.assert(
    fc.property(sources, fc.shuffledSubarray(others, { minLength: names.length }), (text, renamed) => {
      expect(summaryOf(text.replace(/\w+/g, (word) => renamed[names.indexOf(word)] ?? word))).toEqual(summaryOf(text));
    }),
  );
});

test("a slice holds its anchor, and no statement twice", () => {
  fc.assert(
    fc.property(sources, (text) => {
      const program = analyseProgram([parse({ path: "sample.c", text })]);
      const slices = program.functions.flatMap((fn) => [
        ...slicesOf(program, fn).slices,
        ...gadgetsOf(program, fn).slices,
      ]);
      expect(slices.length).toBeGreaterThan(0);
      for (const { statements, anchorStatement, anchorToken, line } of slices) {
        const { first, last } = statements[anchorStatement];
        expect(first <= anchorToken && anchorToken <= last && statements[anchorStatement].line === line).toBe(true);
        expect(new Set(statements).size).toBe(statements.length);
      }
    }),
  );
});

test("every prefix of a function is survived, with a sound graph", () => {
  const methods = `Pool::Pool(int n) : cap{n} { try { auto *p = new Row(n); for (auto &r : *p) delete r; }
    catch (Oops &e) { throw; } auto f = [&](int k) { return ({ cap->at(k); }); }; each_row(r, all) { cin >> n; } }`;
  for (const [path, text] of [...fc.sample(sources, 2).map((source) => ["a.c", source]), ["a.cpp", methods]]) {
    for (const { end } of lex(text)) {
      const program = analyseProgram([parse({ path, text: text.slice(0, end) })]);
      for (const fn of program.functions) {
        const { statements, edges } = graphOf(program, fn);
        expect(edges.every(({ from, to }) => statements[from] && statements[to])).toBe(true);
        expect(featuresOf(program, fn) === null).toBe(fn.parsed.parse === "partial");
        expect(slicesOf(program, fn).slices.every((slice) => slice.anchorStatement >= 0)).toBe(true);
        expect(linesDependingOn(program, fn, [2])).not.toContain(2);
      }
    }
  }
});
