/** HTML and SVG templates. Whatever is put into one is escaped, unless a template made it. */

class Markup {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type { Markup };

/** False, null and undefined leave nothing, so that a part can be conditional. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** XML has no way to write most control characters or half a surrogate pair. */
const unwritable = /[^\t\n\r\P{Cc}]|[\p{Cs}\ufffe\uffff]/gu;

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.toString();
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === false || content == null) return "";
  return String(content)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(unwritable, "\ufffd");
}

/** Attribute values must be quoted. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, i) => part.replace(/\n\s+/g, "\n") + sourceOf(contents[i])).join(""));
}

/** The same, with numbers rounded as suits coordinates. */
export function svg(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return html(parts, ...contents.map((value) => (typeof value === "number" ? Number(value.toFixed(2)) : value)));
}

/** One of the package's own files, as a style or script element. */
export function inlined(kind: "style" | "script", source: string): Markup {
  return new Markup(kind === "style" ? `<style>${source}</style>` : `<script type="module">${source}</script>`);
}

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** Sets what stands between backticks as code. */
export function prose(text: string): Content {
  return text.split("`").map((part, i) => (i % 2 === 1 ? html`<code>${part}</code>` : part));
}
