import { CHEAP_LENGTH, costOf } from "../../explore/cost.ts";
import { inputOf, questionOf, withInput, withTurns } from "../../explore/inputs.ts";
import { isArray, type Json, withValueAt } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { countBy } from "../../list.ts";
import { classOf } from "../../report/causes/signs.ts";
import { inputNodesOf } from "./traits.ts";

// Shrinking can slip from one bug to another: "a  b" loses a space to a bug that joins spaces, and shrinks to " ", which
// loses one to a bug that trims. So a gate first finds the characters and items without which the subjects agree, and
// shrinks only to inputs that still have them.

/** One character or item of a case, and the case without it. */
export interface RemovalProbe {
  readonly without: Case;
  /** For a character: itself, and the case with another in its place. */
  readonly character?: { readonly text: string; readonly replaced: Case };
  /** For an item or a turn: which list it is in. */
  readonly list?: string;
}

/** `agree` means that all gave one value. That all refuse says only that the probe spoilt the input. */
export type ProbeOutcome = "agree" | "differ" | "unclear";

/** Of a longer input only so many parts are probed, evenly spread. */
const MAX_PROBES = 400;
/** Each probe is as slow as its input. Past this length they would miss most parts anyway, so they get fewer as they cost more. */
const LONG = 10 * CHEAP_LENGTH;

const keyOf = (character: string): string => (character <= "\u007f" ? character : classOf(character));

/** A letter or digit gives way to its neighbour, but not to the plain one that shrinking would try. */
function otherThan(character: string): string {
  if (!/^[a-z\d]$/i.test(character)) return "a";
  return String.fromCharCode(character.charCodeAt(0) + (/[ab01]/i.test(character) ? 1 : -1));
}

export function probesOf(testCase: Case): RemovalProbe[] {
  const turns = turnsOf(testCase);
  const makers: (() => RemovalProbe)[] = [];
  for (const [at, turn] of turns.entries()) {
    if (at > 0 && turns.length > 2) {
      makers.push(() => ({ without: withTurns(testCase, turns.toSpliced(at, 1)), list: "turns" }));
    }
    const input = inputOf(turn);
    for (const { path, value } of nodesOf(input)) {
      const put = (part: Json): Case =>
        withTurns(testCase, turns.with(at, withInput(turn, withValueAt(input as Json, path, part))));
      if (isArray(value)) {
        const list = JSON.stringify([at, path]);
        for (const item of value.keys()) makers.push(() => ({ without: put(value.toSpliced(item, 1)), list }));
      }
      const characters = typeof value === "string" ? [...value] : [];
      for (const [place, text] of characters.entries()) {
        makers.push(() => ({
          without: put(characters.toSpliced(place, 1).join("")),
          character: { text, replaced: put(characters.with(place, otherThan(text)).join("")) },
        }));
      }
    }
  }
  const stride = Math.ceil((makers.length * costOf(questionOf(testCase).length, LONG)) / MAX_PROBES);
  return makers.filter((_, at) => at % stride === 0).map((make) => make());
}

export const casesOf = ({ without, character }: RemovalProbe): Case[] =>
  character ? [without, character.replaced] : [without];

/** Returns a test of whether a smaller case has all that the probes show the disagreement to need. */
export function keepsRequiredParts(
  probes: readonly RemovalProbe[],
  outcomeOf: (probe: Case) => ProbeOutcome,
): (smaller: Case) => boolean {
  const needed = probes.filter((probe) => casesOf(probe).some((each) => outcomeOf(each) === "agree"));
  const characters = needed.flatMap(({ character }) => character ?? []);
  const fixed = characters.filter((each) => outcomeOf(each.replaced) !== "differ");
  const exact = countBy(fixed, ({ text }) => keyOf(text));
  const lists = needed.flatMap(({ list }) => list ?? []);
  const items = Math.max(0, ...countBy(lists, String).values());
  return (smaller) => {
    const values = inputNodesOf(smaller).map(({ value }) => value);
    const text = values.flatMap((value) => (typeof value === "string" ? [...value] : []));
    const has = countBy(text, keyOf);
    return (
      text.length >= characters.length &&
      [...exact].every(([key, count]) => (has.get(key) ?? 0) >= count) &&
      [smaller.turns ?? [], ...values.filter(isArray)].some(({ length }) => length >= items)
    );
  };
}
