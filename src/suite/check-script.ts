// The checks of a script that need the rest of its case.
import type { Json } from "../json/index.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import { savesOf } from "../judge/case-variables.ts";
import { type Checked, checkNames, checkPattern, inside } from "../judge/patterns/check.ts";
import { type Shape, savesIn } from "../judge/patterns/syntax.ts";
import { savedByRoutes } from "../judge/routes.ts";
import { REQUEST, type ScriptedReply, usesOf } from "../judge/script.ts";

/** The position of a chunk that waits for a turn which a case with so many lacks, or -1. */
export const missingTurnIn = ({ chunks = [] }: ScriptedReply, turns: number): number =>
  chunks.findIndex((chunk) => typeof chunk !== "string" && (chunk.turn ?? 0) >= turns);

/** What a request to this case's server can be like. */
export const requestShape = (testCase: Case): Shape => ({
  members: { ...REQUEST.members, turn: { oneOf: turnsOf(testCase).map((_, turn) => turn) } },
});

/** `site` is the case's `http`, with the names that the case is given. */
export function checkReplies(testCase: Case, site: Checked): void {
  const { replies = [], otherwise } = testCase.http ?? {};
  const turns = turnsOf(testCase);
  // No turn is left to make a request with what the last one saves.
  const lasting = [...(site.names ?? []), ...turns.slice(0, -1).flatMap(({ expect }) => savesOf(expect))];
  const checkSent = (sent: ScriptedReply, at: Checked): void => {
    checkNames(sent as Json, at);
    const chunk = missingTurnIn(sent, turns.length);
    const hint = `The opening is turn 0, and this case's last is turn ${turns.length - 1}.`;
    if (chunk >= 0)
      at.refuse([...at.path, "chunks", chunk, "turn"], "has a chunk that waits for a turn which it lacks", hint);
  };
  // A reply is chosen before anyone knows whether its client will hang up.
  const { hungUp: _, ...members } = requestShape(testCase).members ?? {};
  for (const [index, { when, ...sent }] of replies.entries()) {
    const own = savesIn(when ?? null);
    // Several routes may save one name, and the latest counts.
    const names = new Set([...lasting, ...savedByRoutes(testCase.http).filter((name) => !own.includes(name))]);
    const at = { ...inside(site, "replies", index), names };
    if (when !== undefined) checkPattern(when, { members }, inside(at, "when"));
    checkSent(sent, at);
    const before = replies[index - 1];
    if (before && before.when === undefined && usesOf(before).most === Infinity)
      at.refuse(
        at.path,
        "has a reply that can never be used, since the one before it takes every request",
        'Give that one a "when", or put it last.',
      );
  }
  if (otherwise) checkSent(otherwise, inside(site, "otherwise"));
}
