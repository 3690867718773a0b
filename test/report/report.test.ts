import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { range } from "../../src/base/collections.ts";
import { profileOf } from "../../src/characterize/profile.ts";
import { profileReport, studyReport } from "../../src/report/report.ts";
import { associate } from "../../src/study/associations.ts";
import { metrics } from "../../src/study/results.ts";
import { offered, rowsOf, textsOf } from "./reading.ts";
import { hostile, madeUpStudy } from "./results.ts";

/** Every page must be free of failed sums, and every drawing well-formed. */
function checked(page) {
  const shown = page.replace(/<script.*?<\/script>|href="[^"]*"/gs, "");
  expect(shown).not.toMatch(/NaN|undefined|Infinity|\[object|[>" ]null[<" ]\B|>false</);
  for (const [svg] of shown.matchAll(/<svg.*?<\/svg>/gs)) textsOf(svg);
  return page;
}

function report(change = () => ({}), names = undefined) {
  const { results, plots } = madeUpStudy(names);
  return checked(studyReport({ ...results, ...change(results) }, plots));
}

const idsOf = (page) => [...page.matchAll(/<figure id="([^"]*)"/g)].map(([, id]) => id);
const figure = (page, id) =>
  textsOf(page.match(new RegExp(`id="${id}".*?(<svg.*?</svg>)`, "s"))[1]).filter((text) => text.trim());
const table = (page, id) => rowsOf(offered(page, `${id}.csv`));
const column = (rows, name) => rows.map((row) => row[name]);

describe("a full study", () => {
  const page = report();

  it("has the paper's tables and figures, in its order", () => {
    expect(idsOf(page).filter((id) => /^(table|figure)-/.test(id))).toEqual(
      "table-2 table-3 figure-2 table-4 table-5a figure-3 table-5b figure-4 table-6".split(" "),
    );
  });

  it("gives each score with its interval and flag, beside its baselines", () => {
    const rows = table(page, "table-5b").filter((row) => row["Training set"] === "alpha");
    expect(column(rows, "Detector")).toEqual(["bgru", "sysevr", "always-vulnerable", "length", "bag-of-tokens"]);
    expect(rows[0]).toMatchObject({ AUC: 0.63, "AUC low": 0.61, "AUC high": 0.65, "F1 (%)": 63, MCC: -0.63 });
    expect(column(rows, "AUC flag")).toEqual(["It does not beat the bag.", null, null, null, null]);
  });

  it("sets slices against functions and the null baseline, and single slices apart", () => {
    const rows = table(page, "table-3").slice(0, 6);
    expect(rows.map(({ Detector, AUC }) => `${Detector} ${AUC}`)).toEqual(
      expect.arrayContaining(["sysevr on functions 0.71", "sysevr on slices 0.74", "most-slices 0.58"]),
    );
    expect(table(page, "single-slices")[0].AUC).toBe(0.88);
  });

  it("puts a variant beside the strict run of the same model", () => {
    expect(table(page, "variant-paper").find((row) => row["Training set"] === "beta")).toMatchObject({
      "AUC, own: strict": 0.71,
      "AUC, outside: strict": 0.73,
      "AUC, outside: paper": 0.9,
    });
  });

  it("lays the heat map out with a row for each training set", () => {
    const scores = figure(page, "transfer").filter((text) => /^†?0\.\d\d$/.test(text));
    expect(scores.slice(0, 12).join(" ")).toBe("†0.60 †0.61 †0.62 †0.63 0.70 0.71 0.72 0.73 0.80 0.81 0.82 0.83");
  });

  it("states every verdict in words, with its effect", () => {
    expect(page).toContain("4 supported, 4 contradicted, 4 negligible, 3 inconclusive");
    expect(figure(page, "verdict-plot").join("|")).toContain(
      "Better separated classes help|contradicted|−0.040 [−0.070, −0.010]",
    );
    expect(figure(page, "effect-plot")).toContain("One random subset beats another");
    expect(table(page, "subsets")[0]["AUC: own"]).toBe(0.615);
  });

  it("gives the means of the features", () => {
    expect(table(page, "table-6")[0]).toMatchObject({ Dataset: "alpha", AvgCyclomatic: 6.5, AvgLine: 19.5 });
  });

  it("is the same every time, and does not call real data synthetic", () => {
    expect(report()).toBe(page);
    expect(page).not.toContain("synthetic");
  });
});

it("shows the note, synthetic data, skipped parts and failed tasks in the header", () => {
  const page = report(() => ({
    note: "A stand-in.",
    synthetic: true,
    skipped: [{ what: "Slices of beta", reason: "No flaw lines." }],
    failures: range(60).map((i) => ({ task: `Train ${i}`, message: "Diverged." })),
  }));
  const [header] = page.match(/<header>.*<\/header>/s);
  for (const words of ["A stand-in.", "are synthetic", "Slices of beta", "60 tasks failed", "Train 0: Diverged."]) {
    expect(header).toContain(words);
  }
});

it("keeps a hostile name as text in HTML, SVG, CSV and LaTeX", () => {
  const page = report(() => ({ note: hostile }), [hostile, "constructor", "__proto__", "b"]);
  expect(page).not.toContain("<img");
  expect(page.match(/<\/script>/g)).toHaveLength(2);
  expect(figure(page, "figure-2")).toContain(hostile);
  expect(table(page, "table-2")[0].Dataset).toBe(`'${hostile}`);
  expect(offered(page, "table-2.tex")).toContain(String.raw`5\%\_\textbackslash{}\{\$\#\} & 12`);
});

describe("degenerate results", () => {
  const undecided = (claims) =>
    claims.map((claim) => ({ ...claim, verdict: "inconclusive", effect: null, interval: null, reason: "No data." }));

  it("renders one dataset with no outside set, and explains undecided claims once", () => {
    const page = report(
      ({ datasets, summaries, claims }) => ({
        datasets: datasets.slice(0, 1),
        summaries: summaries.filter(({ test }) => test === "own"),
        comparisons: [],
        controlled: null,
        claims: [claims[0], ...undecided(claims.slice(1))],
      }),
      ["alpha", "beta"],
    );
    expect(page).toContain("no outside set");
    expect(page.match(/No data\./g)).toHaveLength(1);
    expect(page).toContain("14 claims are undecided");
    expect(idsOf(page).filter((id) => /table-5|transfer|correlations/.test(id))).toEqual(["table-5a"]);
  });

  it("lists an imported detector that has one seed, no AUC and no curve", () => {
    const scores = Object.fromEntries(
      metrics.map((name) => [name, name === "f1" ? { mean: 0.4, interval: null } : null]),
    );
    const page = report(({ summaries }) => ({
      summaries: [{ ...summaries[0], detector: "bert", seeds: 1, scores, roc: [], flags: [] }, ...summaries],
    }));
    expect(table(page, "table-5a")[0]).toMatchObject({ Detector: "bert (1 of 3 seeds)", "F1 (%)": 40, AUC: null });
    expect(figure(page, "figure-3")).toContain("bert (1 of 3 seeds)");
  });

  it("renders a study whose every model failed", () => {
    const page = report(({ datasets, claims }) => ({
      summaries: [],
      controlled: { subsets: [], runs: [], controls: [] },
      claims: undecided(claims),
      associations: associate(datasets, []),
      advice: { datasets: [], cleaning: [] },
    }));
    expect(page).not.toContain('href="#detectors"');
    expect(idsOf(page)).toContain("table-6");
  });

  it.each([
    [
      "features of one class",
      {
        parse: "clean",
        features: { cyclomatic: 1, essential: 1, lines: 1, codeLines: 1, countInput: 0, countOutput: 0 },
      },
      "table-2 parsing table-6 distributions class-differences recipe",
    ],
    ["nothing measured", {}, "table-2 recipe"],
  ])("renders a profile with %s", (_, analysed, ids) => {
    const counts = { read: 1, kept: 1, vulnerable: 0, dropped: {} };
    const corpus = { name: "a", fingerprint: "f", counts, notes: [], entries: [{ sample: { label: 0 }, ...analysed }] };
    const page = profileReport({ datasets: [profileOf(corpus, { geometries: [] })], comparisons: [] }, [], { seed: 1 });
    expect(idsOf(checked(page))).toEqual(ids.split(" "));
  });
});

it("stays under 15 MB with code that does not compress, and says that its plots are samples", () => {
  const { results, plots } = madeUpStudy();
  const noise = (seed) => createHash("shake128", { outputLength: 2400 }).update(seed).digest("base64");
  const large = plots.map((plot) => ({
    ...plot,
    points: range(1500).map((i) => ({
      x: 0.5,
      y: 0.5,
      sample: { id: `${i}`, label: 0, code: noise(plot.dataset + i) },
    })),
  }));
  for (const { similarity } of results.datasets) similarity[1].samples = 60_000;
  const page = studyReport(results, large);
  expect(Buffer.byteLength(page)).toBeLessThan(15e6);
  expect(page).toMatch(/A random \d{3} of 60,000 samples \(t-SNE saw 1,500\)/);
});
