import { inputOf } from "../../explore/inputs.ts";
import type { Split } from "../../explore/split.ts";
import type { AcceptedDifference, Gap } from "../../gaps/matching.ts";
import { groupBy } from "../../group-by.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import { patternFailures } from "../../judge/patterns/match.ts";
import { type SubjectDifference, seenFrom } from "./differences.ts";

export interface InputGap extends Gap {
  /** The subjects, by position, whose gaps files have it. Undefined if that singles none out. */
  readonly owners?: readonly number[] | undefined;
}

/** A difference, and the input that shows it. */
export interface Shown {
  readonly testCase: Case;
  readonly split: Split;
  readonly difference: SubjectDifference;
}

/** A difference before and after shrinking. */
export interface FoundDifference {
  readonly found: Shown;
  readonly shrunk: Shown;
  readonly isFlaky: boolean;
}

/** In a conversation, a gap matches the turn that differs, or the first that does, from which the others may follow. */
export const matchesInput = (gap: Gap, { testCase, split, difference }: Shown): boolean =>
  matchesTurns(gap, testCase, [...new Set([difference.turn, split.turn])]);

/** The gaps that match no turn of these cases. */
export const unmatchedGaps = (gaps: readonly Gap[], cases: readonly Case[]): Gap[] =>
  gaps.filter((gap) => !cases.some((testCase) => matchesTurns(gap, testCase, [...turnsOf(testCase).keys()])));

function matchesTurns({ inputs, kind }: Gap, testCase: Case, turns: readonly number[]): boolean {
  if (inputs === undefined || (kind !== undefined && kind !== testCase.kind)) return false;
  return turns.some((turn) => {
    const input = inputOf(turnsOf(testCase)[turn] as Turn);
    return input !== undefined && patternFailures(inputs, input).length === 0;
  });
}

/** As in a run, a gap is for a breakdown only if it lists that kind, and for chance only if it is flaky. */
export const appliesTo = (gap: Gap, { found, shrunk, isFlaky }: FoundDifference): boolean =>
  found.difference.sides.every(({ breakdown }) => !breakdown || gap.fails?.some((reason) => reason === breakdown)) &&
  (!isFlaky || gap.flaky === true) &&
  matchesInput(gap, found) &&
  matchesInput(gap, shrunk);

/** What one gap accepts. */
export interface Acceptance {
  readonly gap: InputGap;
  /** For each finding that it accepts, the subjects whose side it excuses. */
  readonly excused: ReadonlyMap<FoundDifference, readonly number[]>;
  /** The findings on its inputs that are its subjects', and every difference among them. */
  readonly matched: ReadonlySet<FoundDifference>;
  readonly seen: readonly AcceptedDifference[];
}

/** A finding as one subject has it. A breakdown needs no words, since `fails` has accepted it. */
interface Claim {
  readonly finding: FoundDifference;
  readonly subject: number;
  readonly words: AcceptedDifference | undefined;
  /** How many other subjects it differs from. */
  readonly weight: number;
}

const keyOf = ({ at = "", gives, others }: AcceptedDifference): string => JSON.stringify([at, gives, others]);

function claimsOf(findings: readonly FoundDifference[], subject: number): Claim[] {
  return findings.flatMap((finding) => {
    const { difference } = finding.shrunk;
    const [own, other] = seenFrom(difference, subject) ?? [];
    const weight = seenFrom(finding.found.difference, subject)?.[1].subjects.length;
    if (!own || !other || !weight) return [];
    const words = { ...(difference.at && { at: difference.at }), gives: own.gives, others: other.gives };
    return {
      finding,
      subject,
      words: own.breakdown || other.breakdown ? undefined : words,
      weight,
    };
  });
}

/** In a gap, `*` is any one step. */
function isListed(listed: AcceptedDifference, words: AcceptedDifference): boolean {
  const [wanted, steps] = [listed.at ?? "", words.at ?? ""].map((at) => at.split("/")) as [string[], string[]];
  const isThere = wanted.length === steps.length && wanted.every((step, at) => step === "*" || step === steps[at]);
  return isThere && listed.gives === words.gives && listed.others === words.others;
}

/**
 * Works out what each gap accepts. One that lists no differences accepts the breakdowns that it names, or else a single
 * difference, and one that is no subject's is taken for one subject's: in each case, the one that explains the most.
 */
export function acceptancesOf(
  gaps: readonly InputGap[],
  findings: readonly FoundDifference[],
  subjects: number,
): Acceptance[] {
  const taken = new Set<FoundDifference>();
  // Of two equal choices a gap takes the one that is still open, and then the later, as a port follows its original.
  const best = (choices: readonly (readonly Claim[])[]): number => {
    const sum = (claims: readonly Claim[]): number => claims.reduce((total, { weight }) => total + weight, 0);
    const scores = choices.map(
      (claims) => [sum(claims), sum(claims.filter(({ finding }) => !taken.has(finding)))] as const,
    );
    return scores.reduce((most, [all, open], at) => {
      const [mostAll, mostOpen] = scores[most] as readonly [number, number];
      return (all - mostAll || open - mostOpen) >= 0 ? at : most;
    }, 0);
  };
  const accepted = ({ differences }: Gap, claims: readonly Claim[]): Claim[] => {
    if (differences) return claims.filter(({ words }) => !words || differences.some((each) => isListed(each, words)));
    const breakdowns = claims.filter(({ words }) => !words);
    if (breakdowns.length > 0) return breakdowns;
    const choices = [...groupBy(claims, ({ words }) => keyOf(words as AcceptedDifference)).values()];
    return choices[best(choices)] ?? [];
  };
  const order = gaps
    .map((gap) => ({ gap, matched: findings.filter((finding) => appliesTo(gap, finding)) }))
    .sort((a, b) => +!a.gap.differences - +!b.gap.differences || b.matched.length - a.matched.length);
  const acceptances = order.map(({ gap, matched }): Acceptance => {
    const candidates = gap.owners ? [gap.owners] : Array.from({ length: subjects }, (_, subject) => [subject]);
    const all = candidates.map((owners) => owners.flatMap((subject) => claimsOf(matched, subject)));
    const choices = all.map((claims) => accepted(gap, claims));
    const at = best(choices);
    const [claims, chosen] = [all[at] as Claim[], groupBy(choices[at] as Claim[], ({ finding }) => finding)];
    for (const finding of chosen.keys()) taken.add(finding);
    const seen = claims.flatMap(({ words }) => words ?? []);
    return {
      gap,
      excused: new Map(Array.from(chosen, ([finding, own]) => [finding, own.map(({ subject }) => subject)])),
      matched: new Set(claims.map(({ finding }) => finding)),
      seen: Array.from(groupBy(seen, keyOf).values(), ([first]) => first),
    };
  });
  return acceptances.sort((a, b) => gaps.indexOf(a.gap) - gaps.indexOf(b.gap));
}
