import { describe, expect, test } from "vitest";
import { analysed } from "./analysed.ts";

describe("cyclomatic complexity", () => {
  test("counts each decision, and logical operators only when strict", () => {
    const f = analysed(`int f(int a) {
      for (;;) { do { a = a ? 1 : 2; } while (a && b()); switch (a) { case 1: case 2: break; default: return 0; } } }`);
    expect(f.features).toMatchObject({ cyclomatic: 6, strictCyclomatic: 7 });
  });

  test("does not take a reference for a condition, nor a condition for a template", () => {
    const f = analysed({
      "a.cpp": "int f(Row&& w, int x, int y) { auto&& v = w; if (x < 1 && y > 2) return v.id; return 0; }",
    });
    expect(f.features).toMatchObject({ cyclomatic: 2, strictCyclomatic: 3 });
  });

  test("counts each handler", () => {
    expect(analysed({ "a.cpp": "void f() { try { g(); } catch (A &) {} catch (...) {} }" }).features?.cyclomatic).toBe(
      3,
    );
  });
});

test.each([
  [1, "while (n--) { if (a() || b()) c(); }"],
  [1, "do { if (a()) b(); else if (c()) d(); } while (n); switch (n) { case 1: case 2: a(); break; case 3: b(); }"],
  [1, "if (a()) return; for (;n;) b();"],
  [1, "if (a()) goto out; if (b()) c(); out: d();"],
  [1, "switch (n) { case 1: return; case 2: return; default: return; }"],
  [3, "while (n--) { if (a()) break; b(); }"],
  [3, "while (n--) { if (a()) continue; b(); }"],
  [3, "if (a()) return; if (b()) return; if (c()) d();"],
  [3, "if (a()) { if (b()) return; } c();"],
  [3, "if (a()) goto out; if (b()) goto out; c(); out: d();"],
  [3, "switch (n) { case 1: a(); break; case 2: return; } b();"],
  [4, "if (a()) return; if (b()) return; if (c()) return; d();"],
  [4, "switch (n) { case 1: if (a()) return; break; case 2: b(); break; } c();"],
])("essential complexity is %i for %s", (essential, body) => {
  expect(analysed(`void f(int n) { ${body} }`).features?.essential).toBe(essential);
});

describe("inputs and outputs", () => {
  test.each(["int lo, hi, span;", "int span; int hi, lo;", ""])("count globals after `%s`", (globals) => {
    const f = analysed(`${globals}\nvoid measure(void) { span = gap(lo, hi); }`);
    expect(f.features).toMatchObject({ countInput: 2, countOutput: 2 });
  });

  test("count callers, callees and parameters once each, and leave out locals and recursion", () => {
    const f = analysed(`int g, h;
      int f(int a, int b, int *p, int unused) { int t = a + b + g; *p = t; h = t; a = 0; step(); step(); return f(t, 0, 0, 0); }
      void main(void) { f(1, 2, 0, 0); f(3, 4, 0, 0); }`);
    // In: a, b, g and main. Out: step, *p, h and the result.
    expect(f.features).toMatchObject({ countInput: 4, countOutput: 4 });
  });

  test("count members by how they are used", () => {
    const f = analysed("void f(struct a *in, struct b *out) { out->pos.x = in->src->x; out->n++; }");
    // In: in, src, x. Out: out, pos, x, n.
    expect(f.features).toMatchObject({ countInput: 3, countOutput: 4 });
  });

  test("do not guess at a name that missing headers may declare, but count it once it is declared", () => {
    const text = "void f(Codec *c) { c->run = decode; start(MODE_FAST, Idle, limit); }";
    expect(analysed(text).features?.countInput).toBe(0);
    const whole = { "a.c": text, "a.h": "enum { Idle }; extern int limit; int decode(void);" };
    expect(analysed(whole).features?.countInput).toBe(1);
  });
});

test("lines are physical, and code lines hold a token", () => {
  expect(analysed("\nint f(void)\n{\n\n  // why\n  return 0;\n}\n").features).toMatchObject({ lines: 6, codeLines: 4 });
});

test("a function that is cut short has no features", () => {
  expect(analysed("void f(int n) { if (n) { clear(n").features).toBeNull();
});
