import Papa from "papaparse";
import { SaxesParser } from "saxes";

export function rowsOf(csv) {
  return Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

/** The text of the file that a page offers under this name. */
export function offered(page, name) {
  const [, content] = page.match(new RegExp(`download="${name}" href="[^"]*base64,([^"]*)"`));
  return Buffer.from(content, "base64").toString();
}

/** The pieces of text in an SVG. Throws unless it is well-formed XML. */
export function textsOf(svg) {
  const texts = [];
  const parser = new SaxesParser({ xmlns: true });
  parser.on("text", (text) => texts.push(text));
  parser.write(String(svg)).close();
  return texts;
}
