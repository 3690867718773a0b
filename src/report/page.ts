/** The document around the sections: one file, which may load nothing and run no script but its own. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { builtModule } from "../base/paths.ts";
import type { Section } from "./exhibits.ts";
import { type Content, html, inlined } from "./markup.ts";
import { exhibitsStyle } from "./styles/exhibits.ts";
import { mediaStyle } from "./styles/media.ts";
import { pageStyle } from "./styles/page.ts";

export interface Page {
  title: string;
  /** Under the title. */
  header: Content;
  /** Before the list of contents. */
  opening?: Content;
  sections: Section[];
}

/** A browser hashes the text after it has turned CRLF into LF. */
function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source.replaceAll("\r\n", "\n")).digest("base64")}'`;
}

export function pageOf({ title, header, opening, sections }: Page): string {
  const style = pageStyle + exhibitsStyle + mediaStyle;
  const script = readFileSync(builtModule("report/browser/script.js"), "utf8");
  const policy = `default-src 'none'; style-src ${hashOf(style)}; script-src ${hashOf(script)}; img-src data:; base-uri 'none'; form-action 'none'`;
  const shown = sections.filter(({ parts }) => parts.some(Boolean));
  return html`<!doctype html>
    <html lang="en-GB"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${title}</title>${inlined("style", style)}</head>
    <body><header><h1>${title}</h1>${header}</header>
    <main>${opening}
    <nav aria-label="Contents">${shown.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
    ${shown.map(({ id, title, parts }) => html`<section id="${id}"><h2>${title}</h2>${parts}</section>`)}</main>
    <aside id="viewer" aria-label="The sample's code" aria-live="polite" hidden>
    <button type="button">Close</button><b></b><p></p><pre tabindex="0"></pre></aside>
    ${inlined("script", script)}</body></html>\n`.toString();
}
