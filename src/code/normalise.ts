/** The text that a detector sees: tokens without comments, layout or the names that give a label away. */

import { keywords, wordSet } from "./keywords.ts";
import { directiveTokens } from "./lexer.ts";
import { isWordStart, withoutSplices } from "./scanner.ts";
import { isLibraryName } from "./sensitive-calls.ts";
import type { Token } from "./syntax.ts";

const maskedName = "masked_name";
const maskedString = '"masked"';

/** A quick test that nearly all names and strings fail. */
const suspect = /bad|good|c[vw]e|vuln|patched|g2b|b2g|stonesoup|flaw|fix/i;
const nameParts = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const labelMarks = [
  /(?:(?<![A-Za-z])c[vw]e|(?<![A-Z])C[VW]E|C[vw]e)[-_ ]?\d/,
  /(?<![A-Z])(?:VULN|PATCHED|G2B|B2G)(?![A-Z])/,
  /^OMIT(?:BAD|GOOD)$|_\d+[a-z]?_(?:bad|good)(?![a-z])/,
  /stonesoup/i,
];
const proseMarks = [
  /\b(?:FLAW|FIX)\b|Benign, fixed string|\bCWE[- ]?\d|\bCVE[- ]?\d/,
  /\b(?:bad|good)(?:\(| ?sink| ?source)|^\w*"\W*(?:bad|good)\W*"$/i,
];

/**
 * Whether a name or string literal tells its sample's label, as in SARD and NVD. `bad` and `good` count as whole parts
 * of a name, wherever SARD puts them; in the middle of a snake-case name (`is_bad_inode`) and in prose they do not.
 */
export function isGiveAway(word: string): boolean {
  if (!suspect.test(word)) return false;
  if (!word.includes('"')) return isGiveAwayName(word);
  const content = word.replace(/\\[a-z]/g, " ");
  const names = content.match(/\w+/g) ?? [];
  return (
    proseMarks.some((mark) => mark.test(content)) || names.some((name) => !isVerdict(name) && isGiveAwayName(name))
  );
}

function isVerdict(part: string): boolean {
  return /^(?:bad|good)(?:sink|source)?$/i.test(part);
}

function isGiveAwayName(name: string): boolean {
  if (labelMarks.some((mark) => mark.test(name))) return true;
  const parts = name.match(nameParts) ?? [];
  return parts.some(
    (part, i) =>
      isVerdict(part) &&
      (i === 0 || i === parts.length - 1 || /^[BG][a-z]/.test(part) || /^(?:\d|sink|source)/i.test(parts[i + 1])),
  );
}

/** A token's text, or a placeholder of the same kind if it gives the label away. In a directive, each word is masked. */
export type Mask = (token: Token) => string;

/**
 * A mask for one sample. It numbers names as it meets them, so that `data = dataBadBuffer` and `data = dataGoodBuffer`
 * stay different statements. Placeholders that are already in the text are numbered too, so that none is used twice.
 */
export function createMask(): Mask {
  const placeholders = new Map<string, string>();
  const maskName = (name: string): string => {
    if (!name.startsWith(maskedName) && !isGiveAway(name)) return name;
    const placeholder = placeholders.get(name) ?? `${maskedName}${placeholders.size ? placeholders.size + 1 : ""}`;
    placeholders.set(name, placeholder);
    return placeholder;
  };
  return function mask(token) {
    const { kind, text } = token;
    if (kind === "identifier") return maskName(text);
    if (kind === "string") return isGiveAway(text) ? `${/^(?:u8|[uUL])?/.exec(text)?.[0]}${maskedString}` : text;
    if (kind !== "directive") return text;
    let masked = "";
    let at = 0;
    for (const inner of directiveTokens(token)) {
      masked += text.slice(at, inner.start) + mask(inner);
      at = inner.end;
    }
    return masked + text.slice(at);
  };
}

/** These name files, and so tell where a sample came from rather than what it does. */
const droppedDirectives = wordSet("include include_next import line");

/**
 * The words of some tokens, whatever their layout: no comments, give-aways masked, and no storage class on a function.
 * A directive gives its name (`#ifdef`) and its operands. The parts of one sample share a `mask`.
 */
export function detectorTokens(tokens: Token[], mask = createMask()): string[] {
  const words: string[] = [];
  let depth = 0;
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token.kind === "directive") addDirective(words, token, mask);
    else if (token.kind !== "comment" && !isFunctionStorage(tokens, i, depth)) addWord(words, token, mask);
    if (token.text === "{") depth++;
    else if (token.text === "}" && depth > 0) depth--;
  }
  return words;
}

function addDirective(words: string[], directive: Token, mask: Mask): void {
  const [name, ...operands] = directiveTokens(directive);
  if (!name || name.kind === "number" || droppedDirectives.has(name.text)) return;
  words.push(`#${mask(name)}`);
  for (const operand of operands) addWord(words, operand, mask);
}

function addWord(words: string[], token: Token, mask: Mask): void {
  const { kind, text } = token;
  if (kind === "string" || kind === "character") {
    words.push(mask(/[\r\n]/.test(text) ? { ...token, text: withoutSplices(text).replace(/[\r\n]/g, "") } : token));
  } else if ((text === ":" || text === "::") && words.at(-1) === ":") {
    // Colons pair up from the left, however they were spaced.
    words[words.length - 1] = "::";
    if (text === "::") words.push(":");
  } else {
    words.push(mask(token));
  }
}

const longestHead = 200;

/** A `static` or `extern` that heads a function: outside all braces, as in a slice, or with a body to follow. */
function isFunctionStorage(tokens: Token[], at: number, depth: number): boolean {
  if (tokens[at].kind !== "keyword" || (tokens[at].text !== "static" && tokens[at].text !== "extern")) return false;
  let hasParameters = false;
  for (let i = at + 1; i < Math.min(tokens.length, at + longestHead); i++) {
    const { text } = tokens[i];
    if (text === "(" && depth === 0) return true;
    if (text === "(") hasParameters = true;
    else if (text === "{") return hasParameters;
    else if (text === ";" || (!hasParameters && (text === "=" || text === "["))) return false;
  }
  return false;
}

/** Whether a word is a name that its programmer chose: not a keyword, a library name, a literal or an operator. */
export function isUserName(word: string): boolean {
  return isWordStart(word.charCodeAt(0)) && !keywords.has(word) && !/["']/.test(word) && !isLibraryName(word);
}

const newNames = { VAR: [] as string[], FUN: [] as string[] };

/** User names become VAR1, VAR2, … in order of appearance, or FUN1, FUN2, … where they first appear before a `(`. */
export function renameTokens(words: readonly string[]): string[] {
  const renamed = new Map<string, string>();
  const counts = { VAR: 0, FUN: 0 };
  return words.map((word, i) => {
    if (!isWordStart(word.charCodeAt(0))) return word;
    let name = renamed.get(word);
    if (name === undefined) {
      name = word;
      if (isUserName(word)) {
        const prefix = words[i + 1] === "(" ? "FUN" : "VAR";
        const index = counts[prefix]++;
        newNames[prefix][index] ??= `${prefix}${index + 1}`;
        name = newNames[prefix][index];
      }
      renamed.set(word, name);
    }
    return name;
  });
}
