import { isArray, isObject, type Json, type JsonObject, membersOf, withoutParts } from "../json/index.ts";
import { type Answer, breakdown } from "../subject/answer.ts";
import { type Case, turnsOf } from "./case.ts";
import { givesCount } from "./requests.ts";

/**
 * A value that came with a stack trace is a crash, which ends its case, unless that turn's oracle judges `stderr`. So is an
 * event stream that ended early a breakdown, unless the oracle says how many `events` there may be.
 */
export function withCrashes(testCase: Case, answers: readonly Answer[]): readonly Answer[] {
  for (const [turn, answer] of answers.entries()) {
    if (answer.type !== "value") continue;
    if (answer.crash !== undefined && !judges(testCase, turn, "stderr"))
      return [...answers.slice(0, turn), breakdown("crash", answer.crash)];
    if (answer.shortfall !== undefined && !judges(testCase, turn, "events", givesCount))
      return [...answers.slice(0, turn), breakdown("protocol", answer.shortfall)];
  }
  return answers;
}

/** The keys of oracles, patterns and schemas whose arguments are still about the whole value. */
const ALL = /^\$?(?:value|includes|matches|schema|custom|properties|const|allOf)$/;
const CHOICES = /^\$?(?:anyOf|oneOf|enum)$/;

/** Whether a turn's oracle names a member of the value, and says enough of it. */
function judges(testCase: Case, turn: number, member: string, isEnough?: (part: Json) => boolean): boolean {
  const names = (oracle: Json | undefined): boolean => {
    if (isArray(oracle)) return oracle.some(names);
    if (!isObject(oracle)) return false;
    return membersOf(oracle).some(([key, part]) => {
      if (CHOICES.test(key)) return isArray(part) && part.every(names);
      // To rule one list out is not to say how long another may be.
      if (/^\$?not$/.test(key)) return isEnough === undefined && names(part);
      return key === member ? (isEnough?.(part) ?? true) : ALL.test(key) && names(part);
    });
  };
  const isCompared = member in (withoutParts({ [member]: "" }, testCase.compare?.ignore) as JsonObject);
  return isCompared && names(turnsOf(testCase)[turn]?.expect as Json | undefined);
}
