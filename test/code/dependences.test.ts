import { describe, expect, test } from "vitest";
import { linesDependingOn } from "../../src/code/program.ts";
import { analysed } from "./analysed.ts";

describe("control flow", () => {
  test("a loop made of goto carries a definition round", () => {
    const f = analysed("int trim(int w) { top: if (w > 80) { w -= 8; goto top; } return w; }");
    expect(f.successors("goto top")).toEqual(["top:"]);
    for (const use of ["if(w>80)", "w-=8", "return w"]) expect(f.reaching(use)).toEqual(["int w", "w-=8"]);
  });

  test("a case falls through", () => {
    const f = analysed(
      "int fee(int t) { int f = 1; switch (t) { case 7: f = 4; case 8: f *= 2; break; default: f = 0; } return f; }",
    );
    for (const store of ["f=4", "f*=2", "f=0"]) expect(f.controllers(store)).toEqual(["switch(t) case"]);
    expect(f.controllers("return f")).toEqual([]);
    expect(f.reaching("f*=2")).toEqual(["int f=1", "f=4"]);
    expect(f.reaching("return f")).toEqual(["f*=2", "f=0"]);
    expect(f.features?.cyclomatic).toBe(3);
  });

  test("continue goes to the update, and break past the loop", () => {
    const f = analysed("void f(int n) { for (int i = 0; i < n; i++) { if (a(i)) continue; if (b(i)) break; } end(); }");
    expect(f.successors("continue")).toEqual(["i++"]);
    expect(f.successors("break")).toEqual(["end()"]);
    expect(f.successors("i++")).toEqual(["for(int i=0;i<n;i++)"]);
  });

  test("a do loop runs once before its test, and only once under while (0)", () => {
    const f = analysed("int f(int a) { int x = 0; do { x = a; } while (more()); do { a++; } while (0); return x; }");
    expect(f.reaching("return x")).toEqual(["x=a"]);
    expect(f.successors("while(more())")).toEqual(["x=a true", "a++ false"]);
    expect(f.reaching("a++")).toEqual(["int a"]);
  });

  test("endless and empty loops have dependences", () => {
    const f = analysed("void spin(char *q) { int k = 0; while (q[k++]) ; for (;;) { if (due()) send_to(k); } }");
    expect(f.backward("send_to(k)")).toEqual(expect.arrayContaining(["while(q[k++])", "if(due())"]));
    const g = analysed("void spin(int k) { again: if (due()) tick(k); goto again; }");
    expect(g.controllers("tick(k)")).toEqual(["if(due()) true"]);
  });

  test("nothing flows out of an endless loop but by its breaks", () => {
    const f = analysed("int f(void) { int r = 0; while (1) { r = next(); if (r) break; } return r; }");
    expect(f.reaching("return r")).toEqual(["r=next()"]);
  });

  test("a call in a try block may reach the handler", () => {
    const f = analysed({
      "a.cpp": "int f() { int s = 0; try { s = 1; risky(); s = 2; } catch (Oops &e) { note(s, e); } return s; }",
    });
    expect(f.successors("risky()")).toEqual(["s=2", "catch(Oops&e) exception"]);
    expect(f.reaching("note(s,e)")).toEqual(["int s=0", "s=1", "catch(Oops&e)"]);
    expect(f.controllers("return s")).toEqual([]);
  });

  test("exit ends a path, so its guard controls the rest", () => {
    const f = analysed("void f(char *p) { if (!p) exit(1); use(p); }");
    expect(f.controllers("use(p)")).toEqual(["if(!p) false"]);
  });

  test("a statement's immediate dominator and post-dominator", () => {
    const { graph, statements } = analysed("void f(void) { if (c()) a(); else b(); z(); }");
    const parentOf = (text, kind) =>
      statements[graph.edges.find((e) => e.kind === kind && statements[e.to] === text).from];
    expect(parentOf("z()", "dominates")).toBe("if(c())");
    expect(parentOf("if(c())", "postDominates")).toBe("z()");
  });
});

describe("reaching definitions", () => {
  test("an assignment that may be skipped does not kill", () => {
    const f = analysed("int ask(int lazy) { int r = 0; if (lazy || (r = fetch(), r > 1)) ring(); return r; }");
    expect(f.reaching("return r")).toEqual(["int r=0", "if(lazy||(r=fetch(),r>1))"]);
    expect(f.features).toMatchObject({ cyclomatic: 2, strictCyclomatic: 3 });
    expect(analysed("int f(int c) { int r = 0; c ? (r = 1) : 0; return r; }").reaching("return r")).toHaveLength(2);
  });

  test("a declaration with no value is evidence for a store", () => {
    const f = analysed("void mark(int i) { char row[9]; int spare = 2; row[i] = 1; keep(spare); }");
    expect(f.backward("row[i]=1")).toEqual(["int i", "char row[9]", "row[i]=1"]);
  });

  test("stores to an array do not erase each other", () => {
    const f = analysed("int slot(int k, int key) { int a[2] = {0}; a[k] = key; a[1] = 5; return a[0]; }");
    expect(f.reaching("return a[0]")).toEqual(["int a[2]={0}", "a[k]=key", "a[1]=5"]);
  });

  test("reassigning a pointer erases what it held, and ends the alias", () => {
    const f = analysed(`void open_it(char *given) {
      char own[3] = "a"; char *p = given; given[0] = 1; p = own; p[1] = 0; start(p); finish(given); }`);
    expect(f.backward("start(p)")).toEqual(['char own[3]="a"', "p=own", "p[1]=0", "start(p)"]);
    expect(f.backward("finish(given)")).toEqual(["char*given", "given[0]=1", "finish(given)"]);
  });

  test.each([
    ["an address", "struct box b = {0}; struct box *q = &b; q->w = v; return b.w;"],
    ["a copy of a pointer", "int *a = get(); int *q = a + 1; *q = v; return a[1];"],
    ["either arm of a choice", "int a = 0, b = 0; int *q = pick() ? &a : &b; *q = v; return b;"],
    ["a pointer that is read later", "int a = 0; int *q = &a; a = v; return *q;"],
    ["a reference", "int a = 0; int &q = a; q = v; return a;"],
    ["a library call", "char *a = get(); memset(a, v, 4); return a[0];"],
    ["an address passed on", "int a = 0; scale(&a, v); return a;"],
    ["an array passed on", "int a[2] = {0}; fill(a, v); return a[0];"],
  ])("a write flows through %s", (_, body) => {
    const f = analysed({ "a.cpp": `int f(int v) { ${body} }` });
    expect(f.forward("int v").at(-1)).toMatch(/^return/);
  });

  test("two pointers set to NULL are no aliases", () => {
    const f = analysed("int f(int v) { int *a = NULL; int *b = NULL; *a = v; return *b; }");
    expect(f.forward("int v")).toEqual(["int v", "*a=v"]);
  });

  test("a callee in the program writes through its parameter", () => {
    const callees = "void fill(char *d) { d[0] = 1; } void peek(char *d) { show(d[0]); }";
    const f = analysed(`void f(char *p) { fill(p); peek(p); sink(p); } ${callees}`);
    expect(f.reaching("sink(p)")).toEqual(["char*p", "fill(p)"]);
  });

  test("an inner declaration hides an outer one until its block ends", () => {
    const f = analysed("int f(void) { int x = 1; { int x = 2; in(x); } return x; }");
    expect(f.reaching("in(x)")).toEqual(["int x=2"]);
    expect(f.reaching("return x")).toEqual(["int x=1"]);
  });

  test("a result does not flow back to its operands", () => {
    const f = analysed("void mix(int x, int y) { int both = x * y; left(x); right(both); }");
    expect(f.forward("int both=x*y")).toEqual(["int both=x*y", "right(both)"]);
  });

  test("merges grow near-linearly where many definitions jump to one label", () => {
    const edgesFor = (count) => {
      const names = Array.from({ length: count }, (_, i) => `v${i}`);
      const body = names.map((v) => `${v} = get(); if (${v} < 0) goto out;`).join("\n");
      return analysed(`void f(void) { ${body} out: done(${names}); }`).fn.dependences().forwardData.targets.length;
    };
    expect(edgesFor(500) / edgesFor(50)).toBeLessThan(20);
  });

  test("past the limit on tangled jumps, no dependence is lost and the result says so", () => {
    const body = Array.from({ length: 700 }, (_, i) => `l${i}: v${i}++; if (more()) goto l${i >> 1};`).join("\n");
    const f = analysed(`int f(void) { ${body} return v9; }`);
    expect(f.graph.limits).toContainEqual(expect.stringContaining("tangled"));
    expect(f.reaching("return v9")).toEqual(["v9++"]);
  });
});

describe("the lines that depend on added ones", () => {
  /** The added lines start with `+`. */
  function dependents(...lines) {
    const { program, fn } = analysed(lines.map((line) => line.replace(/^\+/, "")).join("\n"));
    const added = lines.flatMap((line, i) => (line.startsWith("+") ? [i + 1] : []));
    return linesDependingOn(program, fn, added).map((line) => lines[line - 1]);
  }

  test("of a guard are those that it protects and that use what it tests", () => {
    const found = dependents("int get(int k) {", "+if (k >= 8)", "+return -1;", "trace();", "return table[k];", "}");
    expect(found).toEqual(["return table[k];"]);
  });

  test("of a guard on a member prefer that member", () => {
    const found = dependents("void f(struct s *p) {", "+if (!p->buf) return;", "p->n = 0;", "p->buf[0] = 1;", "}");
    expect(found).toEqual(["p->buf[0] = 1;"]);
  });

  test("of a guard on something else are what it controls", () => {
    expect(dependents("void f(void) {", "a();", "+if (!allowed()) return;", "b();", "}")).toEqual(["b();"]);
  });

  test("of an initialisation are its uses", () => {
    const found = dependents("void f(void) {", "struct r x;", "+memset(&x, 0, 8);", "tick();", "put(&x);", "}");
    expect(found).toEqual(["put(&x);"]);
  });

  test("of a lock are those that it covers", () => {
    const found = dependents("void f(int v) {", "+lock(&m);", "total += v;", "+unlock(&m);", "show(v);", "}");
    expect(found).toEqual(["total += v;"]);
  });

  test("of a last release is the allocation", () => {
    const found = dependents("void f(void) {", "char *p = make();", "tick();", "+release(p);", "}");
    expect(found).toEqual(["char *p = make();"]);
  });

  test("of one more clause include the rest of its condition", () => {
    expect(dependents("void f(int a) {", "if (ok() &&", "+a < 4 &&", "ready())", "use(a);", "}")).toEqual([
      "if (ok() &&",
      "ready())",
      "use(a);",
    ]);
  });

  test("of a line with no statement are none", () => {
    expect(dependents("void f(void) {", "+// why", "a();", "}")).toEqual([]);
  });
});
