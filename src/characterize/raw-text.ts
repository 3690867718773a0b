/** What the audit needs from the text as it was published, gathered in one pass through the lexer. */

import type { Context } from "../base/context.ts";
import { type Completeness, completenessOf } from "../code/completeness.ts";
import { lex } from "../code/lexer.ts";
import type { Subset } from "../datasets/corpus.ts";
import { collectTerms, type Terms } from "./terms.ts";

export interface RawText {
  /** The words that make up identifiers: `copy_07_goodG2B` gives `copy`, `good` and `G2B`. */
  names: Terms;
  comments: Terms;
  /** Undefined for a slice, which is not meant to be whole. */
  completeness: (Completeness | undefined)[];
}

function wordsOfName(name: string): string[] {
  return name.split(/_|(?<=[a-z])(?=[A-Z\d])/).filter((part) => /\p{L}/u.test(part));
}

export function readRawText({ entries }: Subset, { onProgress }: Context): RawText {
  const names = collectTerms(wordsOfName);
  const comments = collectTerms(wordsOfName);
  const completeness = entries.map(({ sample }, row) => {
    if (row % 1000 === 0) onProgress?.({ stage: "Auditing the text", done: row, total: entries.length });
    const tokens = lex(sample.code);
    const identifiers: string[] = [];
    const remarks: string[] = [];
    for (const { kind, text } of tokens) {
      if (kind === "identifier") identifiers.push(text);
      else if (kind === "comment") remarks.push(text);
    }
    names.add(identifiers);
    comments.add(remarks.join(" ").match(/[\p{L}\d_]+/gu) ?? []);
    return sample.slice ? undefined : completenessOf(tokens);
  });
  return { names: names.terms, comments: comments.terms, completeness };
}
