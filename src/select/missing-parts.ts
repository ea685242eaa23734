import { InvigilError } from "../errors.ts";
import { quote } from "../json/print.ts";
import { labelsIn } from "../judge/case.ts";
import type { MissingPart, Suite } from "../suite/suite.ts";
import { globFor, literalOf } from "../text/glob.ts";
import type { SelectOptions } from "./select.ts";

/** Throws if the selection could take a case of a part that is missing, since the rest would pass for the whole. */
export function refuseMissingParts(suite: Suite, selection: SelectOptions): void {
  const wanted = suite.missing.filter((part) => couldTake(part, selection) && !isExcluded(part, selection));
  if (wanted.length === 0) return;
  const lacking = new Set(suite.missing.flatMap(({ tags }) => tags));
  const present = labelsIn(suite.cases, "tags").filter((tag) => !lacking.has(tag));
  const how = present.length > 0 ? present.map((tag) => `--tag ${tag}`).join(" ") : "--filter";
  throw new InvigilError(`the suite ${quote(suite.name)} lacks ${wanted.map(({ name }) => name).join(", ")}`, {
    hint: `For a partial report, select what is there with ${how}`,
  });
}

function couldTake({ prefixes, tags }: MissingPart, { filter = [], case: ids = [], tag = [] }: SelectOptions): boolean {
  if (tag.length > 0 && !tag.some((name) => tags.includes(name))) return false;
  if (filter.length + ids.length === 0) return true;
  // The ids are unknown, so only what a glob has before its first wildcard can rule them out.
  return [...filter, ...ids.map(globFor)].some((glob) => {
    const start = (/^(?:\\.|[^*])*/s.exec(glob)?.[0] ?? "").replace(/\\(.)/gs, "$1");
    return prefixes.some((prefix) => start.startsWith(prefix) || prefix.startsWith(start));
  });
}

/** Its cases are unknown, so an exclusion counts only if it covers all that they could be. */
function isExcluded({ prefixes, tags }: MissingPart, { exclude = [], excludeTag = [] }: SelectOptions): boolean {
  if (tags.length > 0 && tags.every((tag) => excludeTag.includes(tag))) return true;
  return prefixes.length > 0 && prefixes.every((prefix) => exclude.some((glob) => coversPrefix(glob, prefix)));
}

/** Whether a glob is plain text and then `**`, and matches every id that starts with the prefix. */
export function coversPrefix(glob: string, prefix: string): boolean {
  const [, text] = /^((?:\\.|[^*\\])*)\*\*+$/s.exec(glob) ?? [];
  return text !== undefined && prefix.startsWith(literalOf(text) as string);
}
