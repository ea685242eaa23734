import { expect, test } from "vitest";
import { Backlog } from "../../../../../src/subject/backlog.ts";
import { Lane } from "../../../../../src/subject/transports/lines/lane.ts";
import { broke, value } from "../../../../support/answers.ts";

/**
 * A pool of imaginary processes. `breaks(input, worker)` gives the reason for which one breaks down at a request.
 * With `buffered`, the answers that it has computed since it was last idle are lost with it.
 */
function poolOf({ breaks = () => undefined, buffered = false, starts = Infinity, jobs = 1 }) {
  const pool = {
    jobs,
    started: 0,
    batches: [],
    problems: [],
    start: async () =>
      pool.started < starts ? { number: ++pool.started, given: 0, seen: 0, hasEnded: false } : undefined,
    unexplained: ({ reason }) => pool.problems.push(reason),
    async work(worker, { take, settle }) {
      const attempts = [];
      for (let task = take(0); task; task = take(attempts.length)) attempts.push({ task, answers: [] });
      worker.given += attempts.length;
      const inputs = attempts.map(({ task }) => task.exchange[0].input);
      pool.batches.push(inputs);

      let reason: string | undefined;
      const fatal = inputs.findIndex((input) => {
        worker.seen++;
        reason = breaks(input, worker);
        return reason !== undefined;
      });
      const answered = fatal === -1 ? attempts.length : buffered ? 0 : fatal;
      for (const [at, attempt] of attempts.slice(0, answered).entries()) {
        settle({ ...attempt, answers: [value(inputs[at])] });
      }
      return reason && { cause: broke(reason), unanswered: attempts.slice(answered), interrupted: [] };
    },
  };
  return pool;
}

/** Works through the inputs 0, 1, 2, … `outcomes` has each one's answer or breakdown, as often as it was settled. */
async function drain(count, pool) {
  const settled = Array.from({ length: count }, () => []);
  const backlog = new Backlog(
    settled.map((outcomes, input) => ({
      exchange: [{ kind: "k", input }],
      settle: (answers) => outcomes.push(answers.map((answer) => answer.reason ?? answer.value).join("+")),
    })),
  );
  const lane = new Lane(pool);
  while (!backlog.isEmpty && !lane.cannotStart) await lane.pipeline(backlog);
  const left = [];
  for (let task = backlog.take(); task; task = backlog.take()) left.push(task.exchange[0].input);
  return {
    outcomes: settled.map((outcomes) => outcomes.join() || "-").join(" "),
    left,
    cannotStart: lane.cannotStart,
    ...pool,
  };
}

const on = (reasons) => (input) => reasons[input];

test("a sound subject gets every case at once, in one process", async () => {
  expect(await drain(4, poolOf({}))).toMatchObject({ outcomes: "0 1 2 3", batches: [[0, 1, 2, 3]], started: 1 });
});

test.each(["crash", "timeout", "protocol"])("blames only the case that causes a %s", async (reason) => {
  expect(await drain(5, poolOf({ breaks: on({ 2: reason }) }))).toMatchObject({
    outcomes: `0 1 ${reason} 3 4`,
    problems: [],
  });
});

test("tries suspects alone until one is blamed, and then pipelines the rest", async () => {
  const { batches } = await drain(5, poolOf({ breaks: on({ 2: "crash" }) }));
  expect(batches).toEqual([[0, 1, 2, 3, 4], [2], [3, 4]]);
});

test("does not blame the cases whose answers were lost in the subject's buffer", async () => {
  expect(await drain(5, poolOf({ breaks: on({ 2: "crash" }), buffered: true }))).toMatchObject({
    outcomes: "0 1 crash 3 4",
    problems: [],
  });
});

test("blames each of several cases for its own breakdown", async () => {
  expect(await drain(5, poolOf({ breaks: on({ 0: "timeout", 1: "crash", 4: "crash" }) }))).toMatchObject({
    outcomes: "timeout crash 2 3 crash",
    problems: [],
  });
});

test("does not ask again a case that was all that its process was given", async () => {
  expect(await drain(1, poolOf({ breaks: () => "crash" }))).toMatchObject({ outcomes: "crash", started: 1 });
});

test("blames no case for a crash that none repeats, and reports it", async () => {
  const breaks = (input, { number }) => (number === 1 && input === 1 ? "crash" : undefined);
  expect(await drain(4, poolOf({ breaks }))).toMatchObject({ outcomes: "0 1 2 3", problems: ["crash"] });
});

test("blames no case when every process dies of its second request", async () => {
  const { outcomes, problems } = await drain(
    4,
    poolOf({ breaks: (_, { seen }) => (seen === 2 ? "crash" : undefined) }),
  );
  expect([outcomes, problems]).toEqual(["0 1 2 3", ["crash", "crash", "crash"]]);
});

test("does not take a case's timeout for the explanation of a crash", async () => {
  const breaks = (input, { number }) => (number === 1 ? "crash" : input === 1 ? "timeout" : undefined);
  expect(await drain(3, poolOf({ breaks }))).toMatchObject({ outcomes: "0 timeout 2", problems: ["crash"] });
});

test("blames no suspect when no process will start again, and leaves them all in the backlog", async () => {
  const { outcomes, left, cannotStart } = await drain(4, poolOf({ breaks: on({ 1: "crash" }), starts: 1 }));
  expect([outcomes, left.toSorted(), cannotStart]).toEqual(["0 - - -", [1, 2, 3], true]);
});

test("stops starting processes that end before they are given anything", async () => {
  const pool = poolOf({ starts: 100 });
  pool.work = async (worker) => {
    worker.hasEnded = true;
  };
  expect(await drain(2, pool)).toMatchObject({ left: [0, 1], cannotStart: true, started: 1 });
});

test("limits what is in flight, and leaves a share for other jobs", async () => {
  expect((await drain(1000, poolOf({}))).batches.map(({ length }) => length)).toEqual([512, 488]);
  expect((await drain(100, poolOf({ jobs: 2 }))).batches[0].length).toBeLessThanOrEqual(25);
});
