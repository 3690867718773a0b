import { createRequire } from "node:module";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Language, type Node, Parser } from "web-tree-sitter";
import { lex } from "../../src/code/lexer.ts";
import type { ParsedFile, SyntaxNode } from "../../src/code/syntax.ts";
import { nodesOf, parse } from "./trees.ts";

const plain = {
  c: `static const char *find(struct table *t, unsigned long key, int (*equal)(int, int), ...) {
    struct slot { int id : 4; char name[8]; } first = { .id = 1, { 'a' } }, *s = &t->slots[key % t->size];
    enum { LOW, HIGH = 2 } level = LOW;
    for (int i = 0; i < t->size && !(s[i].id & 3); i++, key >>= 1) {
      switch (s->id) { case 0: continue; case 1: case 2: level++; break; default: goto out; }
      if (equal(i, (int) key)) return s->name; else if (i > 9) break; else ;
    }
    do key -= sizeof(struct slot) * (level ? 2 : 1); while (key > 0);
    while (t->next) t = t->next;
  out:
    return NULL;
  }`,
  cpp: `namespace store {
  class Cache : public Base { public: Cache(int n) : size(n) {} int get() const { return size; } private: int size; };
  void Cache::fill(const std::vector<int> &keys, int step = 1) {
    auto twice = [&](int k) { return k * step; };
    for (auto &key : keys) if (key) this->slots.push_back(new Slot(twice(key), static_cast<long>(step)));
    try { std::cout << "n" << size; throw Error(1); } catch (const Error &e) { delete[] slots; }
  } }`,
};

const awkward = `SETTER(x) static int __init probe(char __user *p TLS_DC) {
#ifdef WIDE
  for_each_port(q, p) { WHEN_UP(q) { CHECK(q, <, 4); } else poke(q TLS_CC); }
#else
  LOCK asm volatile("a" OP(%%b) : "=r"(n));
#endif
  switch (*p) { case 1 ... 3: return ({ int t = va_arg(ap, char *); t; }); }
} int old(a) int a; { return a; }`;

const sources = [plain.c, plain.cpp, awkward];

function outline({ type, field, children }: SyntaxNode): object {
  return { type, field, children: children.map(outline) };
}

function outlineOfWhole(node: Node, field?: string): object {
  const named = /^(?:string|char)_literal$/.test(node.type) ? [] : node.namedChildren;
  const children = named.map((child, i) => outlineOfWhole(child, node.fieldNameForNamedChild(i) ?? undefined));
  return { type: node.type, field, children };
}

function isWellFormed({ root, tokens, functions, parse: status }: ParsedFile): boolean {
  const nodes = nodesOf(root);
  const isInside = (child: SyntaxNode, parent: SyntaxNode) =>
    parent.first <= child.first && child.first <= child.last && child.last <= parent.last;
  return (
    root.last < tokens.length &&
    nodes.every((node) => node.children.every((child) => isInside(child, node))) &&
    functions.every(({ node }) => nodes.includes(node)) &&
    (status === "partial" || status === "failed" || nodes.every((node) => node.type !== "unparsed_statement"))
  );
}

test.each(["c", "cpp"] as const)("plain %s gets the tree that tree-sitter gives the whole text", async (dialect) => {
  const grammar = createRequire(import.meta.url).resolve(`tree-sitter-${dialect}/tree-sitter-${dialect}.wasm`);
  const whole = new Parser().setLanguage(await Language.load(grammar)).parse(plain[dialect]);
  const file = parse(plain[dialect]);
  expect(file.parse).toBe("clean");
  expect(outline(file.root)).toEqual(whole && outlineOfWhole(whole.rootNode));
});

test("every prefix and suffix gives a well-formed tree", () => {
  for (const source of sources) {
    for (let cut = 0; cut <= source.length; cut++) {
      for (const text of [source.slice(0, cut), source.slice(cut)]) expect(isWellFormed(parse(text)), text).toBe(true);
    }
  }
});

test("a function cut inside its body is partial", () => {
  for (let cut = plain.c.indexOf("{") + 1; cut < plain.c.length; cut++) {
    expect(parse(plain.c.slice(0, cut)).functions).toMatchObject([{ name: "find", parse: "partial" }]);
  }
});

test("tokens dropped, repeated or moved give a well-formed tree", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(3), fc.nat(3)), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(fc.constantFrom(...sources), edits, (source, changes) => {
      const words = lex(source).map(({ kind, text }) => (kind === "directive" ? `\n${text}\n` : text));
      for (const [at, from, dropped, copied] of changes) {
        const start = from % words.length;
        words.splice(at % words.length, dropped, ...words.slice(start, start + copied));
      }
      expect(isWellFormed(parse(words.join(" "))), words.join(" ")).toBe(true);
    }),
    { numRuns: 500 },
  );
});

test("layout and comments change no tree", () => {
  const gaps = fc.array(fc.constantFrom(" ", "\n", "\r\n\r\n", "\t", "/* } */ ", " // {\n"), { minLength: 1 });
  fc.assert(
    fc.property(fc.constantFrom(...sources), gaps, (source, between) => {
      const pieces = lex(source).map(({ kind, text }, i) =>
        kind === "directive" ? `\n${text}\n` : text + between[i % between.length],
      );
      const { root, hidden, parse: status } = parse(source);
      expect(parse(pieces.join(""))).toMatchObject({ root, hidden, parse: status });
    }),
    { numRuns: 40 },
  );
});
