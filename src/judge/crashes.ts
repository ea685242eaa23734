import { isArray, isObject, type Json, type JsonObject, membersOf, withoutParts } from "../json/index.ts";
import { type Answer, breakdown } from "../subject/answer.ts";
import { type Case, turnsOf } from "./case.ts";

/** A value that came with a stack trace is a crash, which ends its case, unless that turn's oracle judges `stderr`. */
export function withCrashes(testCase: Case, answers: readonly Answer[]): readonly Answer[] {
  for (const [turn, answer] of answers.entries()) {
    if (answer.type !== "value" || answer.crash === undefined) continue;
    const isCompared = "stderr" in (withoutParts({ stderr: "" }, testCase.compare?.ignore) as JsonObject);
    if (!isCompared || !namesStderr(turnsOf(testCase)[turn]?.expect as Json | undefined))
      return [...answers.slice(0, turn), breakdown("crash", answer.crash)];
  }
  return answers;
}

/** The keys of oracles, patterns and schemas whose arguments are still about the whole value. */
const ALL = /^\$?(?:value|includes|matches|schema|custom|properties|const|not|allOf)$/;
const CHOICES = /^\$?(?:anyOf|oneOf|enum)$/;

function namesStderr(oracle: Json | undefined): boolean {
  if (isArray(oracle)) return oracle.some(namesStderr);
  if (!isObject(oracle)) return false;
  return membersOf(oracle).some(([key, part]) =>
    CHOICES.test(key)
      ? isArray(part) && part.every(namesStderr)
      : key === "stderr" || (ALL.test(key) && namesStderr(part)),
  );
}
