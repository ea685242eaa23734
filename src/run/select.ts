import { InvigilError } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import type { Selection } from "../report/report.ts";
import { type Shard, shardOf } from "../report/shard.ts";
import type { Suite } from "../suite/suite.ts";
import { globMatcher } from "../text/glob.ts";
import { globSet } from "../text/glob-set.ts";
import { suggestion } from "../text/nearest.ts";
import { idleExclusions } from "./idle-exclusions.ts";

export interface SelectOptions {
  /** Globs over ids. A case is taken if one of these, or of `case`, names it. */
  readonly filter?: readonly string[] | undefined;
  readonly case?: readonly string[] | undefined;
  /** Of those, the cases that have one of these tags. */
  readonly tag?: readonly string[] | undefined;
  /** Of those, the cases whose id matches none of these globs. */
  readonly exclude?: readonly string[] | undefined;
  /** Of those, the cases that have none of these tags. */
  readonly excludeTag?: readonly string[] | undefined;
  /** `I/N`: of those, every Nth, starting with the Ith. */
  readonly shard?: string | undefined;
}

export interface Selected {
  /** Each case, in order, with its position in the suite. */
  readonly cases: ReadonlyMap<Case, number>;
  /** Undefined for the whole suite. */
  readonly selection: Selection | undefined;
}

export class NothingSelected extends InvigilError {}

export function select(suite: Suite, options: SelectOptions): Selected {
  const lists = [options.filter, options.case, options.tag, options.exclude, options.excludeTag];
  const [filter, ids, tags, exclude, excludeTag] = lists.map((list) => {
    if (list !== undefined && !Array.isArray(list))
      throw new InvigilError("filter, case, tag, exclude and excludeTag are lists");
    return list?.length ? [...new Set<string>(list)].sort() : undefined;
  });
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const filtersOf = globSet(filter ?? []);
  const named = new Set(ids);
  const closed = suite.optIn?.filter((tag) => !tags?.includes(tag));
  const hasOneOf = (testCase: Case, wanted: readonly string[] | undefined): boolean =>
    wanted !== undefined && testCase.tags?.some((tag) => wanted.includes(tag)) === true;
  const askedFor = suite.optIn?.filter((tag) => tags?.includes(tag));

  const taken = (testCase: Case): boolean => {
    if (tags && !hasOneOf(testCase, tags)) return false;
    if (named.has(testCase.id)) return true;
    if (hasOneOf(testCase, closed) && !hasOneOf(testCase, askedFor)) return false;
    return filter ? filtersOf(testCase.id).length > 0 : ids === undefined;
  };

  const exclusionsOf = globSet(exclude ?? []);
  const excluded = (testCase: Case): boolean => hasOneOf(testCase, excludeTag) || exclusionsOf(testCase.id).length > 0;

  const cases = new Map<Case, number>();
  let total = 0;
  suite.cases.forEach((testCase, index) => {
    if (!taken(testCase) || excluded(testCase)) return;
    if (shard === undefined || total % shard.count === shard.index - 1) cases.set(testCase, index);
    total++;
  });

  // Each filter, id and tag must select something, or a typo would give a smaller run that passes.
  const chosen = filter || ids || tags ? suite.cases.filter(taken) : [];
  const refuse = (what: string, hint: string | undefined): never => {
    throw new NothingSelected(`${what} in the suite ${JSON.stringify(suite.name)}`, { hint });
  };
  const optInHint = closed?.length ? `Cases tagged ${closed.join(" or ")} run only with --tag or --case.` : undefined;
  for (const tag of tags ?? []) {
    if (chosen.some((testCase) => hasOneOf(testCase, [tag]))) continue;
    const known = [...new Set(suite.cases.flatMap((testCase) => testCase.tags ?? []))];
    refuse(`the tag ${JSON.stringify(tag)} selects no case`, known.includes(tag) ? undefined : suggestion(tag, known));
  }
  for (const id of ids ?? []) {
    if (!suite.byId.has(id)) refuse(`there is no case ${JSON.stringify(id)}`, suggestion(id, [...suite.byId.keys()]));
    if (!taken(suite.byId.get(id) as Case)) refuse(`the case ${JSON.stringify(id)} has none of these tags`, undefined);
  }
  const used = new Set(chosen.flatMap(({ id }) => filtersOf(id)));
  for (const [at, glob] of (filter ?? []).entries()) {
    if (used.has(at)) continue;
    const matches = globMatcher(glob);
    const hint = `A glob matches a whole id, such as ${JSON.stringify(suite.cases[0]?.id)}; * stops at a slash and ** doesn't.`;
    refuse(
      `the filter ${JSON.stringify(glob)} selects no case`,
      suite.cases.some(({ id }) => matches(id)) ? optInHint : hint,
    );
  }
  for (const { message, hint } of idleExclusions(suite, options)) refuse(message, hint);
  if (total === 0 && suite.cases.some(taken)) refuse("every selected case is excluded", undefined);
  if (total === 0) refuse("no case is selected", optInHint);
  if (cases.size === 0)
    refuse(`the shard ${options.shard} has no case`, `Only ${total} are selected: use fewer shards.`);

  const partial = filter || ids || tags || exclude || excludeTag || shard;
  const criteria = { filter, case: ids, tag: tags, exclude, excludeTag };
  return { cases, selection: partial && { ...criteria, shard: shard && `${shard.index}/${shard.count}`, total } };
}

function parseShard(text: string): Shard {
  const shard = shardOf(text);
  if (shard) return shard;
  throw new InvigilError(`the shard ${JSON.stringify(text)} is not I/N with I from 1 to N, such as 2/5`);
}
