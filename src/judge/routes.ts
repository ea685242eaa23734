// Which reply a request takes, where that is not simply the next in the list.
import { isArray, isObject, type Json, membersOf, printJson } from "../json/index.ts";
import type { Case } from "./case.ts";
import { hasBraces } from "./patterns/literals.ts";
import { patternFailures, withoutPointers } from "./patterns/match.ts";
import type { PatternFailure } from "./patterns/site.ts";
import { isTestKey, savesIn } from "./patterns/syntax.ts";
import { type Variables, variableNamesIn } from "./patterns/variables.ts";
import {
  boundedUses,
  type ComputeReply,
  type ObservedRequest,
  REQUEST,
  type Script,
  type ScriptedReply,
  usesOf,
} from "./script.ts";

/** What one request took. With neither `reply` nor `computed`, that is `otherwise` or a 500. */
export interface Taken {
  /** The position in `replies`. */
  readonly reply?: number | undefined;
  /** What a suite's module sent in its place. */
  readonly computed?: ScriptedReply | undefined;
  /** By the reply's `when`. */
  readonly saved?: Variables | undefined;
  /** If it took no reply, one that it would have taken with a use left. One that has `times` comes first. */
  readonly usedUp?: number | undefined;
  /** Whether it shows that the client is getting on with the script. */
  readonly isProgress?: boolean | undefined;
}

export const namesUsedIn = (data: unknown): string[] =>
  data === undefined ? [] : variableNamesIn(printJson(data as Json));

export const savedByRoutes = ({ replies = [] }: Script = {}): string[] =>
  replies.flatMap(({ when = null }) => savesIn(when));

const BODY_MEMBERS: readonly unknown[] = ["body", "json", "form"];

/** Whether a pattern over a request may look at its body. */
export function readsBody(when: Json | undefined): boolean {
  if (isArray(when)) return when.some(readsBody);
  if (!isObject(when)) return when !== undefined;
  return membersOf(when).some(([key, part]) => (isTestKey(key) ? readsBody(part) : BODY_MEMBERS.includes(key)));
}

/** `variables` gains what the pattern saves. */
export const whenFailures = (
  when: Json,
  request: ObservedRequest,
  { compare }: Case,
  variables: Variables,
): PatternFailure[] =>
  patternFailures(when, request as Json, { compare: withoutPointers(compare), variables, shape: REQUEST });

/** Deals the replies of one attempt at a case. */
export class Router {
  private readonly testCase: Case;
  /** Shared with the attempt's turns, which use these and add their own. */
  private readonly variables: Variables;
  private readonly compute: ComputeReply | undefined;
  private readonly replies: readonly ScriptedReply[];
  private readonly needs: readonly (readonly string[])[];
  private readonly uses: number[];
  private readonly earlier: ObservedRequest[] = [];

  constructor(testCase: Case, variables: Variables, compute: ComputeReply | undefined) {
    this.testCase = testCase;
    this.variables = variables;
    this.compute = compute;
    this.replies = testCase.http?.replies ?? [];
    this.needs = this.replies.map((reply) => {
      const own = savesIn(reply.when ?? null);
      return namesUsedIn(reply).filter((name) => !own.includes(name));
    });
    this.uses = this.replies.map(() => 0);
  }

  /** For a request whose body has yet to come. Undefined unless it is sure to take an early reply. */
  takeEarly(request: ObservedRequest): Taken | undefined {
    for (const [at, { when, early }] of this.open()) {
      const [failures, saved] = this.tryWhen(when, request);
      if (failures.length === 0 && early) return this.use(at, request, saved);
      const mayMatchLater = ({ path: [member], expected }: PatternFailure): boolean =>
        readsBody(when) && (member === undefined || BODY_MEMBERS.includes(member) || hasBraces(expected));
      if (failures.every(mayMatchLater)) return undefined;
    }
    return this.testCase.http?.otherwise?.early ? this.use(undefined, request) : undefined;
  }

  take(request: ObservedRequest): Taken {
    const computed = this.compute?.(this.testCase, request, [...this.earlier]);
    // A reply without `when` is meant for whichever request the module leaves to the script. One with `when` stands for
    // something that was delivered, and so is not for a request whose body never came.
    const isFor = (when: Json | undefined): boolean => (when === undefined ? !computed : request.body !== undefined);
    const fitting = (replies: [number, ScriptedReply][]): Taken | undefined => {
      for (const [reply, { when }] of replies) {
        const [failures, saved] = isFor(when) ? this.tryWhen(when, request) : [];
        if (failures?.length === 0) return { reply, saved };
      }
      return undefined;
    };
    const found = fitting(this.open());
    if (found) return { ...this.use(found.reply, request, found.saved), computed };
    const spent = [...this.replies.entries()].filter(([at, reply]) => this.uses[at] === usesOf(reply).most);
    const usedUp = (fitting(spent.filter(([, { times }]) => times !== undefined)) ?? fitting(spent))?.reply;
    return { ...this.use(undefined, request), computed, usedUp };
  }

  /** The replies that have a use left, and a value for each name in them. */
  private open(): [number, ScriptedReply][] {
    return [...this.replies.entries()].filter(
      ([at, reply]) =>
        (this.uses[at] as number) < usesOf(reply).most && this.needs[at]?.every((name) => this.variables.has(name)),
    );
  }

  private tryWhen(when: Json | undefined, request: ObservedRequest): [PatternFailure[], Variables] {
    if (when === undefined) return [[], new Map()];
    const trial = new Map(this.variables);
    const failures = whenFailures(when, request, this.testCase, trial);
    return [failures, new Map(savesIn(when).map((name) => [name, trial.get(name) as Json]))];
  }

  private use(at: number | undefined, request: ObservedRequest, saved?: Variables): Taken {
    this.earlier.push(request);
    if (at === undefined) return {};
    for (const [name, value] of saved ?? []) this.variables.set(name, value);
    const uses = ++(this.uses[at] as number);
    return { reply: at, saved, isProgress: uses <= boundedUses(this.replies[at] as ScriptedReply) };
  }
}
