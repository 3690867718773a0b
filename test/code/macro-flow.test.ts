import { describe, expect, test } from "vitest";
import { analysed } from "./analysed.ts";

describe("flow through macros", () => {
  test("annotations in a head are neither names nor parameters", () => {
    const f = analysed("static int __exit read_tag(const u8 __iomem *base, int at) { return peek(base, at); }");
    expect(f.names).toEqual(["read_tag"]);
    expect(f.reaching("return peek(base,at)")).toEqual(["const u8*base", "int at"]);
    expect(f.features).toMatchObject({ cyclomatic: 1, countInput: 2, countOutput: 2 });
  });

  test("a macro that hides a comma leaves the parameter flowing", () => {
    const f = analysed("int load(char *name THREAD_DC) { return find(name THREAD_CC); }");
    expect(f.reaching("return find(name)")).toEqual(["char*name"]);
  });

  test("a macro may be the whole head", () => {
    const f = analysed("SYSCALL2(seek, int, id, long, to) { if (to < 0) return -1; return move(id, to); }");
    expect(f.successors("if(to<0)")).toEqual(["return-1 true", "return move(id,to) false"]);
    expect(f.reaching("return move(id,to)")).toEqual(["int id", "long to"]);
    expect(f.features?.cyclomatic).toBe(2);
  });

  test("types as arguments keep the chain of definitions", () => {
    const f = analysed(`void take(va_list rest) {
      void *link = va_arg(rest, void *);
      struct page *p = outer_of(link, struct page, lru);
      put(p); }`);
    expect(f.backward("put(p)")).toEqual([
      "va_list rest",
      "void*link=va_arg(rest,void*)",
      "struct page*p=outer_of(link,struct page,lru)",
      "put(p)",
    ]);
  });

  test("one macro heads a loop and defines its cursor, and another a branch", () => {
    const f = analysed(`void sweep(struct node *list) {
      struct node *n;
      for_each_node(n, list) { IF_STALE(n) { evict(n); } else { touch(n); } } }`);
    expect(f.names).toEqual(["sweep"]);
    expect(f.reaching("evict(n)")).toEqual(["struct node*n", "for_each_node(n,list)"]);
    expect(f.controllers("touch(n)")).toEqual(["IF_STALE(n) false"]);
    expect(f.successors("evict(n)")).toEqual(["for_each_node(n,list)"]);
    expect(f.features?.cyclomatic).toBe(3);
  });

  test("macros with no semicolon declare nothing", () => {
    const f = analysed(
      "DEFINE_SLOT(a)\nDEFINE_SLOT(b)\nint drop(int k) { ENTER NO_IRQ BARRIER k--; return k; }",
      "drop",
    );
    expect(f.backward("return k")).toEqual(["int k", expect.stringMatching(/k--$/), "return k"]);
  });

  test("an operator as an argument leaves the operands read", () => {
    const f = analysed("int vet(int used, int room) { ENSURE(used, <, room); return used; }");
    expect(f.statements).toHaveLength(6);
    expect(f.reaching(f.statements[3])).toEqual(["int used", "int room"]);
  });
});

describe("flow around directives", () => {
  test("one arm is analysed where each opens the same brace", () => {
    const text =
      "int big(int v) {\n#if LARGE\n if (v > 99) {\n#else\n if (v > 9) {\n#endif\n return 1;\n }\n return 0;\n}";
    const f = analysed(`${text}\nint next(void) { return 3; }`);
    expect(f.names).toEqual(["big", "next"]);
    expect(f.controllers("return 1")).toEqual([expect.stringMatching(/^if\(v>9+\) true$/)]);
    expect(f.features).toMatchObject({ cyclomatic: 2, lines: 10 });
  });

  test("dead code is no part of the graph", () => {
    const f = analysed("int half(int v) {\n#if 0\n for (;;) {\n#endif\n return v / 2;\n}");
    expect(f.statements).toEqual(["int half(int v)", "int v", "return v/2", "exit"]);
    expect(f.features).toMatchObject({ cyclomatic: 1, lines: 6 });
  });

  test("an if keeps both arms across directives", () => {
    const f = analysed("void go(int up) {\n if (up)\n#undef X\n rise();\n#ifndef FLAT\n else sink();\n#endif\n}");
    expect(f.controllers("rise()")).toEqual(["if(up) true"]);
    expect(f.controllers("sink()")).toEqual(["if(up) false"]);
  });

  test("an expression goes on across a directive", () => {
    const f = analysed("int pad(int w) {\n return w\n#ifndef TIGHT\n + 2\n#endif\n ;\n}");
    const { first, last } = f.graph.statements[f.statements.indexOf("return w+2")];
    expect([f.fn.file.tokens[first].line, f.fn.file.tokens[last].line]).toEqual([2, 6]);
  });

  test("a function under an unknown flag, or after a continued define, has its graph", () => {
    for (const before of ["#if WITH_TLS\n", "#if 1\n#define DEC(x) { /* down */ \\\n (x)--; }\n"]) {
      const f = analysed(`${before}int head(char *s) { return s[0]; }\n#endif`);
      expect(f.names).toEqual(["head"]);
      expect(f.reaching("return s[0]")).toEqual(["char*s"]);
    }
  });
});

describe("flow in dialects", () => {
  test("strings hold no code", () => {
    const f = analysed({ "a.cpp": 'void say(int k) { out(R"q(while (k) { )" /* )q", "%" PRI_K, k); }' });
    expect(f.fn.flow().nodes.flatMap(({ calls }) => calls.map((call) => call.operands.length))).toEqual([3]);
    expect(f.features?.cyclomatic).toBe(1);
  });

  test("case ranges, assembly and statement expressions", () => {
    const f = analysed(`int rank(int x) {
      switch (x) { case 1 ... 5: goto out; }
      __asm__("" : "+r"(x));
    out:
      int y = ({ typeof(x) u = x; u * 2; });
      return y; }`);
    expect(f.reaching("typeof(x)u=x")).toEqual(["int x", '__asm__("":"+r"(x))']);
    expect(f.backward("return y")).toEqual(expect.arrayContaining(["int x", "typeof(x)u=x", "u*2"]));
    expect(f.features?.cyclomatic).toBe(2);
  });

  test("a constructor's initialisers define members", () => {
    const f = analysed({
      "a.cpp": "class DLL_API Pool { int at, cap; public: Pool(int n) : at{0}, cap{n} { grow(cap); } };",
    });
    expect(f.names).toEqual(["Pool::Pool"]);
    expect(f.backward("grow(cap)")).toEqual(["int n", "cap{n}", "grow(cap)"]);
  });

  test("parameters declared in K&R style flow", () => {
    const f = analysed("int sum(a, b) int a; char *b; { return a + *b; }");
    expect(f.reaching("return a+*b")).toEqual(["int a", "char*b"]);
  });
});
