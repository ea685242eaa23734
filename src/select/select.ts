import { InvigilError } from "../errors.ts";
import { type Case, labelsIn } from "../judge/case.ts";
import { itemsAt, type List } from "../list.ts";
import type { Selection } from "../report/report.ts";
import { type Shard, shardOf } from "../report/shard.ts";
import type { SettingsIn } from "../settings/table.ts";
import type { Suite } from "../suite/suite.ts";
import { globMatcher } from "../text/glob.ts";
import { globSet } from "../text/glob-set.ts";
import { suggestion } from "../text/nearest.ts";
import { idleExclusions } from "./exclusions.ts";

/** A case is taken if `filter` or `case` names it. Each of the others narrows that down. */
export type SelectOptions = SettingsIn<"select">;

export interface Selected {
  readonly cases: List<Case>;
  /** Each case's position in the suite. */
  readonly positions: readonly number[];
  /** Undefined for the whole suite. */
  readonly selection: Selection | undefined;
}

export class NothingSelected extends InvigilError {}

export function select(suite: Suite, options: SelectOptions): Selected {
  const lists = [options.filter, options.case, options.tag, options.exclude, options.excludeTag];
  const [filter, ids, tags, exclude, excludeTag] = lists.map((list) =>
    list?.length ? [...new Set(list)].sort() : undefined,
  );
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const filtersOf = globSet(filter ?? []);
  const named = new Set(ids);
  const closed = suite.optIn?.filter((tag) => !tags?.includes(tag));
  // Cases are known by position here, so that a spooled one is read only if its tags matter.
  const idAt = (position: number): string => suite.cases.ids[position] as string;
  const hasOneOf = (position: number, wanted: readonly string[] | undefined): boolean =>
    Boolean(wanted?.length && suite.cases.at(position)?.tags?.some((tag) => wanted.includes(tag)));
  const askedFor = suite.optIn?.filter((tag) => tags?.includes(tag));

  const taken = (position: number): boolean => {
    if (tags && !hasOneOf(position, tags)) return false;
    if (ids && named.has(idAt(position))) return true;
    if (hasOneOf(position, closed) && !hasOneOf(position, askedFor)) return false;
    return filter ? filtersOf(idAt(position)).length > 0 : ids === undefined;
  };

  const exclusionsOf = globSet(exclude ?? []);
  const excluded = (position: number): boolean =>
    hasOneOf(position, excludeTag) || exclusionsOf(idAt(position)).length > 0;

  const chosen = suite.cases.ids.map((_, position) => position).filter(taken);
  const kept = exclude || excludeTag ? chosen.filter((position) => !excluded(position)) : chosen;
  const positions = shard ? kept.filter((_, at) => at % shard.count === shard.index - 1) : kept;
  const total = kept.length;

  // Each filter, id and tag must select something, or a typo would give a smaller run that passes.
  const refuse = (what: string, hint: string | undefined): never => {
    throw new NothingSelected(`${what} in the suite ${JSON.stringify(suite.name)}`, { hint });
  };
  const optInHint = closed?.length ? `Cases tagged ${closed.join(" or ")} run only with --tag or --case.` : undefined;
  for (const tag of tags ?? []) {
    if (chosen.some((position) => hasOneOf(position, [tag]))) continue;
    const known = labelsIn(suite.cases, "tags");
    refuse(`the tag ${JSON.stringify(tag)} selects no case`, known.includes(tag) ? undefined : suggestion(tag, known));
  }
  for (const id of ids ?? []) {
    if (!suite.byId.has(id)) refuse(`there is no case ${JSON.stringify(id)}`, suggestion(id, [...suite.byId.keys()]));
    if (!taken(suite.byId.positionOf(id) as number))
      refuse(`the case ${JSON.stringify(id)} has none of these tags`, undefined);
  }
  const used = new Set(filter && chosen.flatMap((position) => filtersOf(idAt(position))));
  for (const [at, glob] of (filter ?? []).entries()) {
    if (used.has(at)) continue;
    const matches = globMatcher(glob);
    const hint = `A glob matches a whole id, such as ${JSON.stringify(idAt(0))}; * stops at a slash and ** doesn't.`;
    refuse(`the filter ${JSON.stringify(glob)} selects no case`, suite.cases.ids.some(matches) ? optInHint : hint);
  }
  for (const { message, hint } of idleExclusions(suite, options)) refuse(message, hint);
  if (total === 0 && chosen.length > 0) refuse("every selected case is excluded", undefined);
  if (total === 0) refuse("no case is selected", optInHint);
  if (positions.length === 0)
    refuse(`the shard ${options.shard} has no case`, `Only ${total} are selected: use fewer shards.`);

  const partial = filter || ids || tags || exclude || excludeTag || shard;
  const criteria = { filter, case: ids, tag: tags, exclude, excludeTag };
  const selection = partial && { ...criteria, shard: shard && `${shard.index}/${shard.count}`, total };
  return { cases: itemsAt(suite.cases, positions), positions, selection };
}

/** The selected cases, for work that needs them all at once. From here on the whole suite is in memory. */
export function selectInMemory(suite: Suite, options: SelectOptions): Case[] {
  suite.cases.hold();
  return [...select(suite, options).cases];
}

function parseShard(text: string): Shard {
  const shard = shardOf(text);
  if (shard) return shard;
  throw new InvigilError(`the shard ${JSON.stringify(text)} is not I/N with I from 1 to N, such as 2/5`);
}
