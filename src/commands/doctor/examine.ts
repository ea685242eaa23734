import type { Answer } from "../../subject/answer.ts";
import type { Launch } from "../../subject/process/launch.ts";
import { excerpt } from "../../subject/protocol.ts";
import { HOW_TO_FLUSH } from "../../subject/transports/lines/flush-probe.ts";
import { EXIT_MS } from "../../subject/transports/lines/worker.ts";
import { AdapterProcess } from "./adapter-process.ts";
import { ask, ECHO, type ProbeReply, printAnswer, UNKNOWN } from "./ask.ts";
import { json, PROBES, type Probe } from "./probes.ts";

type Outcome =
  | { readonly status: "ok"; readonly detail?: string }
  | { readonly status: "fail"; readonly detail: string; readonly fix: string }
  | { readonly status: "unchecked"; readonly detail: string };

export type CheckResult = Outcome & { readonly check: string };

const OK: Outcome = { status: "ok" };
const fail = (detail: string, fix: string): Outcome => ({ status: "fail", detail, fix });
const unchecked = (detail: string): Outcome => ({ status: "unchecked", detail });

const PLAIN = json('{"say":["Hello, World",true]}');

/** Tests an adapter's protocol handling, not its library. Checks that an earlier failure blocks are `unchecked`. */
export async function* examine(given: Launch): AsyncGenerator<CheckResult> {
  // PYTHONUNBUFFERED would hide a missing flush, here but not on the next machine.
  const first = { ...given, env: { ...given.env, PYTHONUNBUFFERED: undefined } };
  const started = performance.now();
  const greeting = await checkGreeting(first);
  yield { check: "greeting", ...greeting };
  if (greeting.status !== "ok") return yield* uncheckedFrom("flushing", "there is no greeting");

  // The start-up time is now known, so an unflushed greeting needs only a short wait.
  const launch = { ...first, startTimeoutMs: first.timeoutMs + 2 * (performance.now() - started) };
  const unknown = await ask(launch, [PLAIN.question(UNKNOWN)]);
  const echo = unknown.type === "held" ? unknown : await ask(launch, [PLAIN.question(ECHO)]);
  if (echo.type === "held") {
    yield { check: "flushing", ...fail(`the ${echo.line} came only after the input had ended`, HOW_TO_FLUSH) };
    return yield* uncheckedFrom("unknown kind", "lines are held back");
  }
  const echoes = echo.type === "answered" && echo.answers.every(PLAIN.isEchoed);
  const kind = echoes ? ECHO : unknown.type === "answered" ? UNKNOWN : undefined;
  yield { check: "flushing", ...(kind ? OK : unchecked("no request was answered")) };
  yield { check: "unknown kind", ...judgeUnknown(unknown) };
  if (kind === undefined) return yield* uncheckedFrom("end of input", "no request was answered");

  yield { check: "end of input", ...(await checkEnd(launch, kind)) };
  for (const probe of PROBES) yield { check: probe.check, ...(await checkProbe(launch, probe, kind)) };
}

function uncheckedFrom(from: string, reason: string): CheckResult[] {
  const checks = ["flushing", "unknown kind", "end of input", ...PROBES.map(({ check }) => check)];
  return checks.slice(checks.indexOf(from)).map((check) => ({ check, ...unchecked(reason) }));
}

/** The input ends at once, so that even a greeting that is not flushed comes out. */
function checkGreeting(launch: Launch): Promise<Outcome> {
  return AdapterProcess.use(launch, async (adapter) => {
    adapter.child.endInput();
    if (await adapter.waitFor("greeting", launch.startTimeoutMs)) {
      return { status: "ok", detail: [adapter.greeting?.name, adapter.greeting?.version].join(" ").trim() };
    }
    return fail(
      `no greeting: ${adapter.why}`,
      'Before reading anything, print one line such as {"invigil":1,"name":"my-lib","version":"1.0.0"} and flush it.',
    );
  });
}

function judgeUnknown(reply: ProbeReply): Outcome {
  const fix =
    'Answer a kind that you don\'t know with {"id":ID,"fault":"unknown kind"}, on one line and with that request\'s id, and read on. ' +
    'Keep "error" for the library\'s own refusals: it passes every case that expects one.';
  if (reply.type !== "answered") return fail(printNoAnswer(reply), fix);
  const answer = reply.answers[0] as Answer;
  return isFault(answer) ? OK : fail(`it got ${printAnswer(answer)}, not a fault`, fix);
}

function checkEnd(launch: Launch, kind: string): Promise<Outcome> {
  const fix = "Leave the read loop at the end of input, stop any threads and timers, and exit with status 0.";
  return AdapterProcess.use(launch, async (adapter) => {
    await adapter.waitFor("greeting", launch.startTimeoutMs);
    adapter.ask([PLAIN.question(kind)]);
    await adapter.waitFor("answers", launch.timeoutMs);
    adapter.child.endInput();
    if (await adapter.waitFor("exit", EXIT_MS)) return adapter.exit?.status === 0 ? OK : fail(adapter.why, fix);
    return fail(adapter.exit ? adapter.why : `still running ${EXIT_MS / 1000} s later`, fix);
  });
}

async function checkProbe(launch: Launch, probe: Probe, kind: string): Promise<Outcome> {
  const { samples, pipelined, withoutEcho, env, fix } = probe;
  const noEcho = unchecked(`needs the optional kind ${ECHO}`);
  if (kind !== ECHO && withoutEcho === undefined) return noEcho;
  const reply = await ask(
    { ...launch, env: { ...launch.env, ...env } },
    samples.map((sample) => sample.question(kind)),
    pipelined,
  );
  if (reply.type !== "answered") return fail(printNoAnswer(reply), fix);
  if (kind !== ECHO) return withoutEcho === "any-answer-passes" ? OK : noEcho;
  for (const [at, sample] of samples.entries()) {
    const answer = reply.answers[at] as Answer;
    if (!sample.isEchoed(answer)) return fail(`${excerpt(sample.shown)} came back as ${printAnswer(answer)}`, fix);
  }
  return OK;
}

const isFault = (answer: Answer): boolean => answer.type === "breakdown" && answer.reason === "fault";

const printNoAnswer = (reply: Exclude<ProbeReply, { type: "answered" }>): string =>
  reply.type === "held" ? `the last ${reply.line} came only after the input had ended` : `no answer: ${reply.why}`;
