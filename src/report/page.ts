/** The document around the sections: one file, which may load nothing and run no script but its own. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { builtModule, dataFile } from "../base/paths.ts";
import type { Section } from "./exhibits.ts";
import { type Content, html, inlined } from "./markup.ts";

export interface Page {
  title: string;
  /** Under the title. */
  header: Content;
  /** Before the list of contents. */
  opening?: Content;
  sections: Section[];
}

/** A browser hashes the text after it has turned CRLF into LF. */
function readSource(...paths: string[]): { source: string; hash: string } {
  const source = paths
    .map((path) => readFileSync(path, "utf8"))
    .join("")
    .replaceAll("\r\n", "\n");
  return { source, hash: `'sha256-${createHash("sha256").update(source).digest("base64")}'` };
}

export function pageOf({ title, header, opening, sections }: Page): string {
  const style = readSource(...["page", "exhibits", "media"].map((name) => dataFile(`report/${name}.css`)));
  const script = readSource(builtModule("report/browser/script.js"));
  const policy = `default-src 'none'; style-src ${style.hash}; script-src ${script.hash}; img-src data:; base-uri 'none'; form-action 'none'`;
  const shown = sections.filter(({ parts }) => parts.some(Boolean));
  return html`<!doctype html>
    <html lang="en-GB"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${title}</title>${inlined("style", style.source)}</head>
    <body><header><h1>${title}</h1>${header}</header>
    <main>${opening}
    <nav aria-label="Contents">${shown.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
    ${shown.map(({ id, title, parts }) => html`<section id="${id}"><h2>${title}</h2>${parts}</section>`)}</main>
    <aside id="viewer" aria-label="The sample's code" aria-live="polite" hidden>
    <button type="button">Close</button><b></b><p></p><pre tabindex="0"></pre></aside>
    ${inlined("script", script.source)}</body></html>\n`.toString();
}
