// What an attempt at a case is given, and what is observed of it.
import { type Json, printJson } from "../json/index.ts";
import { type Case, exchangeOf, turnsOf } from "../judge/case.ts";
import { saveFrom } from "../judge/case-variables.ts";
import type { Observation } from "../judge/observation.ts";
import { fill, type Variables } from "../judge/patterns/variables.ts";
import type { Script } from "../judge/script.ts";
import { openMock } from "../mock/mock.ts";
import { once } from "../once.ts";
import { type Answer, breakdown, renamed } from "../subject/answer.ts";
import type { Request, Scope } from "../subject/request.ts";

export interface ScopeOptions {
  /** From the subject's error names to the suite's. */
  readonly errors: Readonly<Record<string, string>> | undefined;
  /** The scopes that are not yet closed. */
  readonly open: Set<Scope>;
  settle(answers: readonly Answer[], observed: Observation): void;
}

/** Sets up one attempt at a case that has variables: its server, if it has a script, and the values that it saves. */
export function openScope(testCase: Case, { errors, open, settle }: ScopeOptions): Scope {
  const { http } = testCase;
  const exchange = exchangeOf(testCase);
  const mock = http && openMock(mentions(testCase, "{{otherUrl}}") ? 2 : 1);
  const [url, otherUrl] = mock?.urls ?? [];
  const given = { ...(url && { url }), ...(otherUrl && { otherUrl }) };
  const variables: Variables = new Map(Object.entries(given));
  const close = once(() => {
    open.delete(scope);
    return mock?.close() ?? { requests: [], violation: undefined };
  });
  let progress = 0;

  const scope: Scope = {
    requestAfter(answers) {
      const last = answers.at(-1);
      if (last && !saveFrom(testCase, answers.length - 1, renamed(last, errors), variables)) return undefined;
      const { input, ...request } = exchange[answers.length] as Request;
      return { ...request, input: input === undefined ? undefined : fill(input, variables), url };
    },
    hasProgressed() {
      const before = progress;
      progress = mock?.progress() ?? 0;
      return progress !== before;
    },
    close,
    settle(answers) {
      const { requests, violation } = close();
      settle(violation === undefined ? answers : withViolation(answers, violation), { given, requests });
    },
  };
  open.add(scope);
  mock?.load(fill({ ...http, requests: null } as Json, variables) as Script);
  return scope;
}

/** Whatever a client answers after it has lost its server is no pass. */
function withViolation(answers: readonly Answer[], violation: string): Answer[] {
  const last = answers.at(-1) as Answer;
  const isBroken = last.type === "breakdown";
  return answers.with(
    -1,
    isBroken ? breakdown(last.reason, `${violation}\n${last.detail}`) : breakdown("protocol", violation),
  );
}

function mentions(testCase: Case, text: string): boolean {
  const parts = [testCase.http, ...turnsOf(testCase).flatMap(({ input, expect }) => [input, expect])];
  return parts.some((part) => part !== undefined && printJson(part as Json).includes(text));
}

/** Whether the time between a conversation's turns, which the runner has a hand in, may decide its verdict. */
export const isTimedAcrossTurns = ({ turns, http }: Case, hasJudge: boolean): boolean =>
  turns !== undefined && http !== undefined && (hasJudge || printJson(http.requests ?? null).includes('"waited"'));
