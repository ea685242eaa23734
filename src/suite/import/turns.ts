import type { Json } from "../../json/index.ts";
import type { Turn } from "../../judge/case.ts";
import type { Oracle } from "../../judge/oracle.ts";
import type { Choices } from "./choices.ts";
import type { Fields } from "./fields.ts";
import { compileItems } from "./items.ts";
import { compileOracles } from "./oracles.ts";
import type { DataRecord } from "./records.ts";
import type { TurnRule, TurnsRule } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";
import { dataError, jsonTemplate, template } from "./template.ts";

export interface TurnOracles {
  readonly expect: Choices<Oracle>;
  readonly tolerate: Choices<Oracle>;
}

/** A rule's `turns`. */
export interface Turns extends TurnOracles {
  /** Whether its input holds a binding. */
  readonly isBound: boolean;
  of(record: DataRecord, needsOracles: boolean): Turn[];
}

/** Compiles what a turn asks. It is not checked yet, and a member that the record does not give is undefined. */
export function requestTemplate(rule: TurnRule, fields: Fields, site: RulePath): (record: DataRecord) => Turn {
  if (rule.input !== undefined && rule.inputBase64 !== undefined)
    throw site.below("input").error('there is both an "input" and an "inputBase64"');
  const input = rule.input === undefined ? undefined : template(rule.input as Json, fields, site.below("input"));
  const inputBase64 = jsonTemplate(rule.inputBase64, fields, site.below("inputBase64"));
  const now = jsonTemplate(rule.now, fields, site.below("now"));
  return (record) => {
    const given = input?.(record);
    const isBytes = given instanceof Uint8Array;
    return {
      input: isBytes ? undefined : given,
      inputBase64: isBytes ? Buffer.from(given).toString("base64") : inputBase64(record),
      now: now(record),
    } as Turn;
  };
}

export function compileTurns(rule: TurnsRule, fields: Fields, site: RulePath): Turns {
  if (rule.input === undefined && rule.inputBase64 === undefined) throw site.error('"input" is missing in "turns"');
  const earlier = fields.all.length;
  const compile = () => ({
    request: requestTemplate(rule, fields, site),
    expect: compileOracles(rule.expect, fields, site.below("expect")),
    tolerate: compileOracles(rule.tolerate, fields, site.below("tolerate")),
  });
  const [{ request, expect, tolerate }, stepsOf] = compileItems(rule.each, fields, site.below("each"), compile, {
    needsEveryPart: true,
  });
  const turnOf = (step: DataRecord, needsOracles: boolean): Turn => {
    const turn = { ...request(step), expect: expect.of(step), tolerate: tolerate.of(step) };
    // To leave the step out would change what the later ones mean.
    if (needsOracles && rule.expect !== undefined && turn.expect === undefined)
      throw dataError(
        step,
        site,
        "no oracle is for this turn",
        "To accept any answer, end the list with { any: true }.",
      );
    return withoutAbsent(turn);
  };
  const isBound = fields.all
    .slice(earlier)
    .some(({ site: { path } }) => path[1] === "input" || path[1] === "inputBase64");
  return {
    expect,
    tolerate,
    isBound,
    of: (record, needsOracles) => stepsOf(record).map((step) => turnOf(step, needsOracles)),
  };
}

export function withoutAbsent<T extends object>(members: T): T {
  const present: Partial<T> = {};
  for (const key in members) if (members[key] !== undefined) present[key] = members[key];
  return present as T;
}
