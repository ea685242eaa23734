// What an attempt at a case is given, and what is observed of it.
import { printJson } from "../json/index.ts";
import { type Case, exchangeOf } from "../judge/case.ts";
import { givenNames, hasVariables, saveFrom } from "../judge/case-variables.ts";
import type { Observation } from "../judge/observation.ts";
import { fill, type Variables } from "../judge/patterns/variables.ts";
import { namesUsedIn } from "../judge/routes.ts";
import type { Observed } from "../mock/mock.ts";
import type { Servers } from "../mock/servers.ts";
import { once } from "../once.ts";
import { type Answer, breakdown, isReply, renamed } from "../subject/answer.ts";
import { Folders } from "../subject/process/folders.ts";
import type { Given, Request, Scope } from "../subject/request.ts";
import { deferred, QUIET_MS, within } from "../subject/timer.ts";
import type { QuietCases } from "./quiet.ts";

export interface ScopeOptions {
  /** From the subject's error names to the suite's. */
  readonly errors: Readonly<Record<string, string>> | undefined;
  /** The scopes that are not yet closed. */
  readonly open: Set<Scope>;
  readonly quietCases: QuietCases;
  readonly folders: Folders;
  /** Absent if no case has a script, and the subject's command needs no address. */
  readonly servers: Servers | undefined;
  /** What the subject's command needs. An attempt gets it even if its case does not ask for it. */
  readonly needs: ReadonlySet<keyof Given>;
  settle(answers: readonly Answer[], observed: Observation): void;
}

/** Sets up one attempt at a case: its server and its folder, if it needs them, and the values that it saves. */
export function openScope(testCase: Case, options: ScopeOptions): Scope {
  const { errors, open, quietCases, folders, servers, needs, settle } = options;
  const { http } = testCase;
  const exchange = exchangeOf(testCase);
  const scratch = testCase.folder || needs.has("folder") ? folders.make() : undefined;
  const folder = scratch?.folder;
  const variables: Variables = new Map(testCase.folder ? [["folder", folder as string]] : []);
  const mock = http || needs.has("url") ? (servers as Servers).open(testCase, variables) : undefined;
  const [url, otherUrl] = mock?.urls ?? [];
  const all = Object.entries({ url, otherUrl, folder, certificates: servers?.folder }).filter(
    (entry): entry is [string, string] => !!entry[1],
  );
  const isOwn = ([name]: [string, string]): boolean => givenNames(testCase).includes(name);
  const given = Object.fromEntries(all.filter(isOwn));
  let placeholderValues = all.every(isOwn) ? undefined : Object.fromEntries(all.filter((entry) => !isOwn(entry)));
  const names = hasVariables(testCase) ? variables : undefined;
  const stop = once((): Observed => mock?.close() ?? { requests: [] });
  const quietMs = http ? (http.quiet ?? QUIET_MS / 1000) * 1000 : 0;
  const closed = deferred();
  const quiet = once(async () => {
    if (quietMs > 0 && open.has(scope)) await within(quietMs, closed.promise);
    stop();
  });
  const close = (): boolean => {
    if (!open.delete(scope)) return false;
    closed.resolve();
    stop();
    scratch?.remove();
    return true;
  };
  const settleNow = (answers: readonly Answer[]): void => {
    close();
    const { violation, failure, ...exchanged } = stop();
    if (failure) throw failure.error;
    // The process of a case that broke down was killed, which its server cannot tell from hanging up.
    const isKilled = answers.at(-1)?.type === "breakdown";
    const requests = exchanged.requests.map((request) => (isKilled ? { ...request, hungUp: false } : request));
    const observed = { given, placeholderValues, ...(http ? { ...exchanged, requests } : { requests: [] }) };
    settle(violation === undefined ? answers : withViolation(answers, violation), observed);
  };
  let [progress, turn] = [0, 0];

  const scope: Scope = {
    given: { url, folder },
    hide(name, path) {
      if (!(name in given)) placeholderValues = { ...placeholderValues, [name]: path };
    },
    requestAfter(answers) {
      const last = answers.at(-1);
      if (last && !saveFrom(testCase, answers.length - 1, renamed(last, errors), variables)) return undefined;
      const { input, ...request } = exchange[answers.length] as Request;
      if (http && answers.length > turn && open.has(scope)) {
        turn = answers.length;
        mock?.beginTurn(turn, request.restart === true);
      }
      return {
        ...request,
        input: input === undefined ? undefined : fill(input, names),
        url: given.url,
        folder: given.folder,
      };
    },
    inputAhead(turn) {
      const input = exchange[turn]?.input ?? null;
      const isKnown = names === undefined || namesUsedIn(input).every((name) => names.has(name));
      return isKnown ? fill(input, names) : undefined;
    },
    hasProgressed() {
      const before = progress;
      progress = mock?.progress() ?? 0;
      return progress !== before;
    },
    quietMs,
    // A failure of the server is thrown again when the attempt is settled.
    quiet: () => quiet().catch(() => {}),
    close,
    settle(answers) {
      // The requests of a case that broke down or was skipped are not judged.
      if (quietMs === 0 || !open.has(scope) || !isReply(answers.at(-1) as Answer)) return settleNow(answers);
      const settled = quiet().then(() => (open.has(scope) ? settleNow(answers) : undefined));
      quietCases.add(settled, close);
    },
  };
  open.add(scope);
  return scope;
}

/** An address and a folder, as far as its command needs them, for a process that serves no case. */
export async function openStandIn(needs: ScopeOptions["needs"]): Promise<{ readonly given: Given; close(): void }> {
  const mock = needs.has("url") ? (await import("../mock/mock.ts")).openUnscripted() : undefined;
  const folders = new Folders();
  const folder = needs.has("folder") ? folders.make().folder : undefined;
  return {
    given: { url: mock?.urls[0], folder },
    close() {
      mock?.close();
      folders.removeAll();
    },
  };
}

/** A client that has lost its server fails the case, whatever it answers. */
function withViolation(answers: readonly Answer[], violation: string): Answer[] {
  const last = answers.at(-1) as Answer;
  const isBroken = last.type === "breakdown";
  return answers.with(
    -1,
    isBroken ? breakdown(last.reason, `${violation}\n${last.detail}`) : breakdown("protocol", violation),
  );
}

/** Whether the time between a conversation's turns, which the runner has a hand in, may decide its verdict. */
export const isTimedAcrossTurns = ({ turns, http }: Case, hasJudge: boolean): boolean =>
  turns !== undefined && http !== undefined && (hasJudge || printJson(http.requests ?? null).includes('"waited"'));
