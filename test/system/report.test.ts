import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { studyReport } from "../../src/report/report.ts";
import { smallFiles, smallStudy, vulnassay } from "../cli.ts";
import { rowsOf, textsOf } from "../report/reading.ts";
import { hostile, madeUpStudy } from "../report/results.ts";
import { scratch } from "../scratch.ts";

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
afterAll(() => browser.close());

/** The test fails if the page logs anything, throws, opens a dialog or requests more than itself. */
async function open(path, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true, ...options });
  const url = pathToFileURL(path).href;
  const events = [];
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("dialog", (dialog) => events.push(dialog.message()));
  page.on("request", (request) => events.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(events).toEqual([url]);
  });
  await page.goto(url);
  return page;
}

function openMadeUp(names, options) {
  const { results, plots } = madeUpStudy(names);
  return open(join(scratch({ "report.html": studyReport(results, plots) }), "report.html"), options);
}

async function save(page, id, label) {
  const started = page.waitForEvent("download");
  await page.locator(`#${id} .save`).getByText(label).click();
  const download = await started;
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

it("opens the reports of a real study and profile, with the verdicts and advice on the first screen", async () => {
  const cwd = scratch(smallFiles);
  expect(await vulnassay([...smallStudy, "--out", "run", "--note", "A caveat."], { cwd })).toMatchObject({ status: 0 });
  expect(await vulnassay(["profile", "a.jsonl", "--only", "features", "--out", "profile"], { cwd })).toMatchObject({
    status: 0,
  });
  const page = await open(join(cwd, "run", "report.html"));
  expect(await page.textContent("header .note")).toBe("A caveat.");
  for (const id of ["#verdicts", "#advice"]) {
    const { y, height } = await page.locator(id).boundingBox();
    expect(y + height).toBeLessThan(800);
  }
  await page.click("#tsne-1 svg");
  await expect.poll(() => page.textContent("#viewer b")).toMatch(/^a-\d+$/);
  const profile = await open(join(cwd, "profile", "report.html"));
  expect(await profile.locator("h2").allTextContents()).toEqual(["Datasets", "Code features", "Reproduction"]);
});

it("shows a point's code as text, with its flaw lines marked", async () => {
  const page = await openMadeUp([hostile, "b"]);
  await page.locator("#tsne-1 [data-sample]").nth(3).click();
  await page.waitForSelector("#viewer mark");
  expect(await page.textContent("#viewer b")).toBe(`${hostile}-3`);
  expect(await page.textContent("#viewer pre")).toBe(`int f3(void) {\n  puts("${hostile}");\n}\n`);
  expect(await page.locator("#viewer mark").allTextContents()).toEqual([`  puts("${hostile}");\n`]);
  expect(await page.locator("img").count()).toBe(0);

  await page.keyboard.press("ArrowRight");
  await expect.poll(() => page.textContent("#viewer b")).toBe(`${hostile}-4`);
  expect(await page.locator("#viewer mark").count()).toBe(0);
  await page.keyboard.press("Escape");
  expect(await page.isVisible("#viewer")).toBe(false);
});

it("saves a figure as SVG, and a table as CSV and LaTeX", async () => {
  const page = await openMadeUp([hostile, "b"]);
  const svg = await save(page, "figure-2", "SVG");
  expect(svg.name).toBe("figure-2.svg");
  expect(textsOf(svg.text)).toContain(hostile);
  const alone = await open(join(scratch({ [svg.name]: svg.text }), svg.name));
  expect(await alone.getByText("False positive rate").isVisible()).toBe(true);

  const csv = await save(page, "table-5a", "CSV");
  expect(csv.name).toBe("table-5a.csv");
  expect(rowsOf(csv.text)[0]).toMatchObject({ "Training set": `'${hostile}`, MCC: -0.6 });
  const latex = await save(page, "table-5a", "LaTeX");
  expect(latex.name).toBe("table-5a.tex");
  expect(latex.text).toContain("\\toprule");
  expect(await page.locator("figure:not(:has(.save > :visible))").count()).toBe(0);
});

it("can be read without JavaScript, on a narrow screen and on A4", async () => {
  const page = await openMadeUp(undefined, { javaScriptEnabled: false, viewport: { width: 360, height: 700 } });
  const width = () => page.evaluate("document.documentElement.scrollWidth");
  expect(await page.isVisible("#figure-3 svg")).toBe(true);
  expect(rowsOf((await save(page, "table-2", "CSV")).text)[0].Dataset).toBe("alpha");
  expect(await width()).toBe(360);
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 688, height: 1000 });
  expect(await width()).toBe(688);
});
