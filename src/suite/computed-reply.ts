import { checked } from "../documents/check.ts";
import { InvigilError, isInvigilError, messageOf, type Place } from "../errors.ts";
import { type Json, quote, toJson } from "../json/index.ts";
import { turnsOf } from "../judge/case.ts";
import type { ComputeReply, ScriptedReply } from "../judge/script.ts";
import { callHook, MODULE_SECONDS, TOO_SLOW } from "../text/time-limit.ts";
import { missingTurnIn } from "./check-script.ts";
import type { SuiteDefinition } from "./define.ts";
import { computedReplyFormat } from "./script-format.ts";

/** A module's `reply`, held to a time limit and to the format of a reply. Its mistakes are the suite's, and end the run. */
export const checkedReply =
  (reply: NonNullable<SuiteDefinition["reply"]>, place: Place): ComputeReply =>
  (testCase, ...requests) => {
    const refuse = (what: string): never => {
      throw new InvigilError(`the suite's reply ${what}, on case ${quote(testCase.id)}`, { place });
    };
    let given: unknown;
    try {
      given = callHook(reply, testCase, ...requests);
    } catch (error) {
      if (isInvigilError(error)) throw error;
      refuse(`threw "${messageOf(error)}"`);
    }
    if (given === undefined) return undefined;
    if (given === TOO_SLOW) refuse(`did not finish within ${MODULE_SECONDS} s`);
    if (given instanceof Promise) {
      given.catch(() => {});
      refuse("returned a promise, and must not be async");
    }
    let computed: ScriptedReply;
    try {
      computed = checked({ value: toJson(given) as Json, at: () => ({ file: "its result" }) }, computedReplyFormat);
    } catch (error) {
      return refuse(`is not one (${messageOf(error)})`);
    }
    if (missingTurnIn(computed, turnsOf(testCase).length) >= 0)
      refuse("has a chunk that waits for a turn which never comes");
    return computed;
  };
