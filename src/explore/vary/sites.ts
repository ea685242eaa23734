import { tokensOf } from "../../json/nodes.ts";
import type { Case } from "../../judge/case.ts";
import { inputOf, withInput, withTurns } from "../inputs.ts";
import { blocksOf } from "./blocks.ts";
import type { Random } from "./random.ts";
import { varyToken } from "./text.ts";

/** A token of a part of a case's text. */
interface Site {
  readonly base: Case;
  readonly tokens: readonly string[];
  readonly at: number;
}

/** How many sites are kept for each context: those in the shortest texts. */
const SITES_KEPT = 4;

function shapeOf(token = ""): string {
  if (/^\d/.test(token)) return "0".repeat(Math.min(token.length, 4));
  return /^[a-z]{2}/i.test(token) ? "word" : token > "\u007f" ? "other" : token;
}

/**
 * Returns a function that makes one edit to one line of these cases, or undefined unless their inputs are texts. Each
 * context (a token and its two neighbours) counts once, however often it occurs, so syntax that one case has gets as many edits as
 * syntax that all have. Variations were tuned on mutants of smol-toml, which are therefore no independent measure of them.
 */
export function siteEditor(cases: readonly Case[], random: Random): (() => Case) | undefined {
  const byContext = new Map<string, Site[]>();
  for (const base of cases) {
    const input = base.turns ? undefined : inputOf(base);
    if (typeof input !== "string") return undefined;
    for (const tokens of blocksOf(input).map(tokensOf)) {
      for (const at of tokens.keys()) {
        const context = [tokens[at - 1], tokens[at], tokens[at + 1]].map(shapeOf).join("\0");
        const sites = byContext.get(context) ?? [];
        if (sites.length === SITES_KEPT && sites.every((site) => site.tokens.length <= tokens.length)) continue;
        const shortest = [...sites, { base, tokens, at }].sort((a, b) => a.tokens.length - b.tokens.length);
        byContext.set(context, shortest.slice(0, SITES_KEPT));
      }
    }
  }
  const contexts = [...byContext.values()];
  if (contexts.length === 0) return undefined;
  return () => {
    // A long line has many contexts, and they are mostly prose.
    const [one, other] = [1, 2].map(() => random.pick(random.pick(contexts) ?? [])) as [Site, Site];
    const { base, tokens, at } = other.tokens.length < one.tokens.length ? other : one;
    return withTurns(base, [withInput(base, varyToken(tokens, at, random))]);
  };
}
