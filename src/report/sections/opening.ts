/** A study's first screen: what was studied, what went wrong, the verdicts and the advice. */

import { groupBy } from "../../base/collections.ts";
import { counted, formatCount } from "../../base/format.ts";
import { listCounts } from "../../characterize/finding.ts";
import type { DatasetProfile } from "../../characterize/profile.ts";
import type { Advice, Claim, Recommendation, StudyResults, Verdict } from "../../study/results.ts";
import { showFigure } from "../exhibits.ts";
import { verdictFigure } from "../figures/forest.ts";
import { type Content, clipped, html, type Markup } from "../markup.ts";

const mostFailures = 50;

export function listed(datasets: DatasetProfile[]): Content {
  return datasets.map(({ name, counts }, i) => {
    const joint = i === 0 ? "" : i === datasets.length - 1 ? " and " : ", ";
    return html`${joint}<b>${name}</b> (${i === 0 ? counted(counts.kept, "sample") : formatCount(counts.kept)})`;
  });
}

function failuresOf({ failures }: StudyResults): Content {
  const items = failures
    .slice(0, mostFailures)
    .map(({ task, message }) => html`<li>${task}: ${clipped(message, 500)}</li>`);
  const rest = failures.length > mostFailures && html`<li>The rest are in results.json.</li>`;
  return (
    failures.length > 0 &&
    html`<details class="notice"${failures.length <= 3 && html` open`}><summary><b>${counted(failures.length, "task")} failed.</b>
      Whatever depends on a failed task is missing below.</summary><ul>${items}${rest}</ul></details>`
  );
}

export function studyHeader(results: StudyResults): Content {
  const { datasets, settings, summaries, synthetic, note, skipped } = results;
  const outside = datasets.filter(({ role }) => role === "outside");
  const detectors = new Set([...settings.detectors, ...summaries.map(({ detector }) => detector)]).size;
  return [
    html`<p>${counted(detectors, "detector")} trained on ${listed(datasets.filter(({ role }) => role === "train"))},
      with ${outside.length > 0 ? [listed(outside), " as the outside set"] : "no outside set"};
      ${counted(settings.seeds.length, "seed")}, ${settings.preset} preset. The method, the claims and the numbers of
      the tables and figures follow Liu et al. (2022).</p>`,
    note && html`<p class="note">${clipped(note, 5000)}</p>`,
    synthetic &&
      html`<p class="notice"><b>These datasets are synthetic.</b> They show how the study works, and say nothing about real code.</p>`,
    failuresOf(results),
    skipped.map(({ what, reason }) => html`<p class="skipped"><b>Skipped: ${what}.</b> ${reason}</p>`),
  ];
}

function verdicts(claims: Claim[]): Markup {
  const title = "Effects on AUC, with 95% intervals";
  const caption =
    "Right of zero agrees with the paper. Supported or contradicted: the interval, corrected for the number of claims, excludes zero. Negligible: it lies within 0.01 of zero. AUC is length-matched, except for the claims on length.";
  const measured = claims.filter(({ effect }) => effect !== null);
  const order: Verdict[] = ["supported", "contradicted", "negligible", "inconclusive"];
  const tallies = order.map((kind) => [kind, claims.filter(({ verdict }) => verdict === kind).length] as const);
  const open = groupBy(
    claims.filter(({ reason }) => reason),
    ({ reason }) => reason,
  );
  const reasons = [...open].map(([reason, alike]) => {
    const which = alike.length > 1 ? `${alike.length} claims are undecided` : `Undecided: ${alike[0].statement}`;
    return html`<p><b>${which}.</b> ${reason}</p>`;
  });
  return html`<section id="verdicts"><h2>Verdicts on the paper's claims</h2>
    ${measured.length > 1 && html`<p>Of ${claims.length} claims: <b>${listCounts(tallies)}</b>.</p>`}
    ${showFigure({ id: "verdict-plot", title, caption }, verdictFigure(title, measured))}${reasons}</section>`;
}

function advice({ datasets, cleaning }: Advice): Content {
  const entry = (term: string, choice: Recommendation | null): Content =>
    choice && html`<dt>${term}</dt><dd><b>${choice.dataset}.</b> ${choice.reason}</dd>`;
  const choices = datasets
    .filter(({ feasibility, realWorld }) => feasibility ?? realWorld)
    .map(
      ({ representation, detectors, feasibility, realWorld }) =>
        html`<h3>${representation} <span class="aside">${detectors.join() !== representation && detectors.join(", ")}</span></h3>
          <dl>${entry("Feasibility", feasibility)}${entry("Real world", realWorld)}</dl>`,
    );
  const cleanings = cleaning.map(({ dataset, summary }) => html`<dt>${dataset}</dt><dd>${summary}</dd>`);
  return (
    choices.length + cleanings.length > 0 &&
    html`<section id="advice"><h2>Advice: which dataset to train on</h2>${choices}
      ${cleanings.length > 0 && html`<h3>Cleaning <span class="aside">measured with ${cleaning[0].detector}</span></h3><dl>${cleanings}</dl>`}</section>`
  );
}

export function studyOpening(results: StudyResults): Markup {
  const wide = results.claims.some(({ test, effect }) => test === "outside" && effect !== null);
  return html`<div class="opening ${wide && "wide"}">${verdicts(results.claims)}${advice(results.advice)}</div>`;
}
