/** SARD's manifests, in XML and in SARIF: which files make a test case, and on which lines its flaws lie. */

import { unescape as unescapeUri } from "node:querystring";
import { InputError, messageOf } from "../../base/errors.ts";
import { baseOf, type DatasetFile, decode, detached, documentOf, textChunks } from "../files/file.ts";
import { limits } from "../files/limits.ts";
import { cwesIn } from "./conventions.ts";

export interface ListedCase {
  id?: string;
  /** Flaw lines by path, as the manifest spells it. Every file of the case has an entry. */
  files: Map<string, number[]>;
  cwe: string[];
  /** The case is said to be flawed, whether or not a line is given. */
  isFlawed: boolean;
}

export interface Manifest {
  file: DatasetFile;
  cases: ListedCase[];
  /** The first fault in its XML. Juliet's own manifest has one, so reading goes on. */
  fault?: string;
}

export function isManifest({ head, name }: DatasetFile): boolean {
  if (/^\s*</.test(head)) return /<container\b/.test(head) || /<testcase\b[^>]*>.*<file\b/s.test(head);
  const isSarif = /\.sarif$/i.test(name) || /"\$schema"\s*:\s*"[^"]*sarif|"physicalLocation"\s*:/.test(head);
  // An analyser's findings are in SARIF too, and are not labels. SARD's runs give a test case's id and state.
  const isFindings = /"driver"\s*:/.test(head) && !/SARD|"state"\s*:/.test(head) && !/manifest/i.test(baseOf(name));
  return /^\s*\{/.test(head) && isSarif && !isFindings;
}

/** In lines. It bounds the memory that one range can ask for. */
const longestFlaw = 10_000;

function addFlaw(listed: ListedCase, path: string, first: number, last: number, name: string): void {
  const lines = listed.files.get(path) ?? [];
  for (let line = first; line >= 1 && line <= Math.min(last, first + longestFlaw); line++) lines.push(line);
  listed.files.set(path, lines);
  listed.cwe.push(...(cwesIn(name) ?? []));
  listed.isFlawed = true;
}

async function readXml(file: DatasetFile): Promise<Manifest> {
  const { SaxesParser } = await import("saxes");
  const manifest: Manifest = { file, cases: [] };
  const parser = new SaxesParser();
  let path = "";
  let depth = 0;
  parser.on("error", (error) => {
    manifest.fault ??= error.message;
  });
  // Without a taker for text, saxes leaks a stray closing tag into the next attribute.
  parser.on("text", () => {});
  parser.on("closetag", () => depth--);
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > limits.nesting) {
      throw new InputError(`${file.path} is nested over the limit of ${limits.nesting} levels. Close its tags.`);
    }
    if (name === "testcase") manifest.cases.push({ id: attributes.id, files: new Map(), cwe: [], isFlawed: false });
    const listed = manifest.cases.at(-1);
    if (listed && name === "file") {
      path = detached(attributes.path ?? "");
      if (!listed.files.has(path)) listed.files.set(path, []);
    } else if (listed && (name === "flaw" || name === "mixed")) {
      addFlaw(listed, path, Number(attributes.line), Number(attributes.line), attributes.name ?? "");
    }
  });
  for await (const chunk of textChunks(file)) parser.write(chunk);
  parser.close();
  return manifest;
}

interface SarifRun {
  properties?: { id?: number | string; state?: string };
  artifacts?: { location?: { uri?: string } }[];
  results?: {
    ruleId?: string;
    kind?: string;
    locations?: {
      physicalLocation?: {
        artifactLocation?: { uri?: string; index?: number };
        region?: { startLine?: number; endLine?: number };
      };
    }[];
  }[];
}

function caseOfRun({ properties = {}, artifacts = [], results = [] }: SarifRun): ListedCase {
  const paths = artifacts.map((artifact) => unescapeUri(artifact.location?.uri ?? ""));
  const files = new Map(paths.map((path): [string, number[]] => [path, []]));
  const isFlawed = properties.state === "bad" || properties.state === "mixed";
  const listed: ListedCase = { id: properties.id?.toString(), files, cwe: [], isFlawed };
  // In a good case, and in a result that passes, the lines are those of a fix.
  const flaws = properties.state === "good" ? [] : results.filter(({ kind = "fail" }) => kind === "fail");
  for (const { ruleId = "", locations = [] } of flaws) {
    for (const { physicalLocation: { artifactLocation: { uri, index = -1 } = {}, region = {} } = {} } of locations) {
      const first = Number(region.startLine);
      addFlaw(
        listed,
        uri === undefined ? (paths[index] ?? "") : unescapeUri(uri),
        first,
        Number(region.endLine ?? first),
        ruleId,
      );
    }
  }
  return listed;
}

async function readSarif(file: DatasetFile): Promise<Manifest> {
  const text = decode(await documentOf(file));
  try {
    return { file, cases: (JSON.parse(text).runs as SarifRun[]).map(caseOfRun) };
  } catch (error) {
    return { file, cases: [], fault: messageOf(error).replace(/\s+/g, " ") };
  }
}

export function readManifest(file: DatasetFile): Promise<Manifest> {
  return /^\s*</.test(file.head) ? readXml(file) : readSarif(file);
}
