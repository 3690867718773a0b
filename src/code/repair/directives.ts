/** Hides directives from the parser, and chooses the arms of each `#if` that it is shown. */

import { directiveTokens } from "../lexer.ts";
import type { Token } from "../syntax.ts";

/** 1 for each directive and each token of an unchosen arm. */
export function hideDirectives(tokens: Token[]): Uint8Array {
  const hidden = new Uint8Array(tokens.length);
  const open: { taken: boolean; shown: boolean }[] = [];
  tokens.forEach((token, i) => {
    if (token.kind === "directive") {
      const [name, condition] = directiveTokens(token).map((inner) => inner.text);
      if (name?.startsWith("if")) open.push({ taken: open.at(-1)?.shown === false, shown: false });
      const group = open.at(-1);
      if (name === "endif") open.pop();
      else if (group && /^(?:if|el)/.test(name ?? "")) {
        group.shown = !group.taken && condition !== "0";
        group.taken ||= group.shown;
      }
    }
    if (token.kind === "directive" || open.at(-1)?.shown === false) hidden[i] = 1;
  });
  return hidden;
}
