import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { temporaryIn, workspace } from "../../support/invigil.ts";
import { isAlive, numbered, script, suiteOf, trial } from "../../support/subjects.ts";

/** Runs a subject with a temporary folder of its own, and says what is left there. */
async function tidyTrial(suite, source, flags: string[] = []) {
  const { folder } = workspace();
  return { ...(await trial(suite, source, flags, { env: temporaryIn(folder) })), left: readdirSync(folder) };
}

/** Answers with how many requests its process has seen. */
const COUNTS = script("return say({ value: seen });");
const FIRSTS = ["a", "b", "c"].map((id) => ({ id, expect: { value: 1 } }));

/** Answers a little later, with the most requests that it had in hand meanwhile. */
const OVERLAPS = script(
  `const own = { most: 0 };
  held.add(own);
  for (const each of held) each.most = Math.max(each.most, held.size);
  return setTimeout(() => held.delete(own) && say({ value: own.most }), r.input ?? 20);`,
  { before: "const held = new Set();" },
);

describe("isolate", () => {
  test("process gives each case a fresh process", async () => {
    expect((await trial(FIRSTS, COUNTS)).notPassed).toEqual({ b: "mismatch", c: "mismatch" });
    expect((await trial(suiteOf(FIRSTS, { isolate: "process" }), COUNTS)).status).toBe(0);
  });

  test("serial asks one case at a time, in one process", async () => {
    expect((await trial(FIRSTS, OVERLAPS)).report.counts.fail).toBe(3);
    expect((await trial(suiteOf(FIRSTS, { isolate: "serial" }), OVERLAPS)).status).toBe(0);
    expect((await trial(suiteOf(FIRSTS, { isolate: "serial" }), COUNTS)).report.counts.fail).toBe(2);
  });

  test("the flag overrides the config, and that the suite, and a rerun command repeats the flag", async () => {
    const space = workspace({
      "suite.json": suiteOf(FIRSTS, { isolate: "serial" }),
      "subject.cjs": COUNTS,
      "invigil.yaml":
        "{ format: invigil/config@1, suites: [suite.json], subjects: { s: { command: node subject.cjs, isolate: process } } }",
    });
    expect((await space.invigil(["run"])).status).toBe(0);
    const { status, output } = await space.invigil(["run", "--isolate", "serial"]);
    expect([status, output]).toEqual([1, expect.stringMatching(/rerun .*--isolate serial/)]);
  });

  test("a crash in a case's own process costs that case, which is asked once", async () => {
    const source = script(`fs.appendFileSync("log", r.input + ""); if (r.input === 1) process.exit(3);`);
    const { notPassed, report, read } = await trial(suiteOf(numbered(3), { isolate: "process" }), source);
    expect([notPassed, report.problems, read("log")]).toEqual([{ c1: "crash" }, [], "012"]);
  });

  test("a bad exit of a case's own process fails the run", async () => {
    const source = script("", { after: "process.exit(seen);" });
    const { status, report } = await trial(suiteOf(numbered(1), { isolate: "process" }), source);
    expect([status, report.problems[0].reason]).toEqual([1, "crash"]);
  });
});

describe("a case's timeout", () => {
  const timed = (timeout: number, input: number) => ({ id: "timed", timeout, input, expect: { value: 1 } });
  const other = (id: string) => ({ id, input: 1, expect: { any: true } });

  test("may be longer than the run's, and the case is asked alone", async () => {
    const { verdicts } = await trial([other("a"), timed(60, 700), other("b")], OVERLAPS, ["--timeout", "0.5"]);
    expect(verdicts.timed).toBe("pass");
  });

  test("may be shorter, and holds for that case only", async () => {
    const slow = { ...other("slow"), input: 400 };
    const { notPassed, output } = await trial([other("a"), timed(0.1, 1e6), slow], OVERLAPS, ["--timeout", "60"]);
    expect(notPassed).toEqual({ timed: "timeout" });
    expect(output).toContain("within 0.1 s. That is the case's own timeout.");
  });

  test("is turned off by --timeout 0", async () => {
    expect((await trial([timed(0.01, 200)], OVERLAPS, ["--timeout", "0"])).status).toBe(0);
  });

  test("holds under exec", async () => {
    const { verdicts, output } = await trial([timed(0.1, 0)], "setInterval(() => {}, 1e3)", ["--transport", "exec"]);
    expect([verdicts, output]).toEqual([{ timed: "timeout" }, expect.stringContaining("within 0.1 s")]);
  });
});

describe("a case's folder", () => {
  test("is empty, is {{folder}}, lasts for the attempt, and is gone afterwards", async () => {
    const source = script(`
      const found = fs.readdirSync(r.folder);
      fs.writeFileSync(r.input, "");
      if (r.last && !fs.existsSync("crashed")) { fs.writeFileSync("crashed", ""); process.exit(1); }
      if (r.last) { fs.mkdirSync(r.folder + "/locked/in", { recursive: true }); fs.chmodSync(r.folder + "/locked", 0); }
      return say({ value: found });`);
    const cases = ["a", "b"].map((id) => ({
      id,
      folder: true,
      input: "{{folder}}/one",
      expect: { value: [] },
      turns: [{ input: "{{folder}}/two", expect: { value: ["one"] } }],
    }));
    const { report, left } = await tidyTrial(cases, source);
    expect([report.counts.pass, report.problems.length, left]).toEqual([2, 1, []]);
  });

  test("is in no report, and no other case is given one", async () => {
    const source = script(
      `return say(r.input ? { error: { name: "E", message: r.folder } } : { value: "in " + r.folder });`,
    );
    const cases = [
      { id: "value", folder: true, expect: { value: 0 } },
      { id: "refusal", folder: true, input: 1, expect: { value: 0 } },
      { id: "right", folder: true, expect: { value: "in {{folder}}" } },
      { id: "none", expect: { value: "in undefined" } },
    ];
    const { report } = await trial(cases, source);
    expect(report.results.map(({ answer, verdict }) => answer ?? verdict)).toEqual([
      { value: "in {{folder}}" },
      { error: { name: "E", message: "{{folder}}" } },
      "pass",
      "pass",
    ]);
  });

  test("goes even if the subject makes it again", async () => {
    const source = script("made = r.folder;", {
      before: "let made;",
      after: "fs.mkdirSync(made, { recursive: true });",
    });
    const { status, left } = await tidyTrial([{ ...numbered(1)[0], folder: true }], source);
    expect([status, left]).toEqual([0, []]);
  });

  test.skipIf(process.platform === "win32").each(["SIGINT", "SIGKILL"] as const)(
    "goes with the process at %s",
    async (signal) => {
      const space = workspace({
        "suite.json": suiteOf([
          { id: "a", folder: true, input: 0, turns: [{ restart: true }, { input: 1, expect: { value: 1 } }] },
        ]),
        "subject.cjs": script(
          `if (r.input) { fs.writeFileSync("pid", process.pid + ""); fs.writeFileSync("ready", ""); hang(); }`,
        ),
      });
      mkdirSync(space.path("tmp"));
      const run = space.invigil(["run", "suite.json", "--timeout", "0", "--", "node", "subject.cjs"], {
        env: temporaryIn(space.path("tmp")),
      });
      const patience = { timeout: 30_000 };
      await expect.poll(() => existsSync(space.path("ready")), patience).toBe(true);
      expect(readdirSync(space.path("tmp"))).not.toEqual([]);
      run.child.kill(signal);
      await run;
      await expect
        .poll(() => [isAlive(Number(space.read("pid"))), readdirSync(space.path("tmp"))], patience)
        .toEqual([false, []]);
    },
  );
});

describe("a restart", () => {
  const restarting = (...later) => ({
    id: "survives",
    folder: true,
    input: "kept",
    turns: [{ input: "lost", expect: { any: true } }, { restart: true }, ...later],
  });

  test("kills the process, and opens the conversation again in another with the same folder", async () => {
    const source = script(
      `if (r.input === "kept") fs.writeFileSync(r.folder + "/kept", "");
      fs.appendFileSync("log", JSON.stringify([seen, r.conversation === r.id, r.last ?? false]));
      folder = r.folder;
      if (r.input === "list") return say({ value: fs.readdirSync(folder) });`,
      { before: "let folder;", after: `if (folder) fs.writeFileSync(folder + "/graceful", "");` },
    );
    const [before, after] = numbered(2);
    const { status, read, left } = await tidyTrial(
      [before, restarting({ input: "list", expect: { value: ["kept"] } }), after],
      source,
    );
    expect([status, left]).toEqual([0, []]);
    expect(read("log")).toBe("[1,false,false][1,true,false][2,false,false][1,true,true][1,false,false]");
  });

  test("takes a turn's number", async () => {
    const { report, output } = await trial([restarting({ input: 1, expect: { value: 2 } })]);
    expect(output).toContain("wrong answer at turn 3, after the restart at turn 2");
    expect(report.results[0]).toMatchObject({ verdict: "fail", turn: 3, input: 1, answer: { value: 1 } });
  });

  test("fails its case if the subject does not come back", async () => {
    const source = script(`if (r.folder) fs.writeFileSync("stale-lock", "");`, {
      before: `if (fs.existsSync("stale-lock")) { fs.rmSync("stale-lock"); throw new Error("locked"); }`,
    });
    const { report, output } = await trial([restarting({ input: 1, expect: { value: 1 } }), ...numbered(1)], source);
    expect(report.results).toMatchObject([{ reason: "crash", turn: 2, notReached: 1 }, { verdict: "pass" }]);
    expect(output).toMatch(/crashed at turn 2, a restart.*did not come back.*locked/s);
  });

  test("is followed by an opening, whose refusal leaves later turns unasked and fails the case", async () => {
    const source = script(`if (r.input === "no") return say({ error: { name: "E" } });`);
    const refused = { input: "no", expect: { anyOf: [{ error: true }, { value: 1 }] } };
    const cases = [restarting(refused, { input: 1, expect: { value: 1 } }), { ...restarting(refused), id: "final" }];
    const { report } = await trial(cases, source);
    expect(report.results).toMatchObject([{ reason: "mismatch", turn: 3, notReached: 1 }, { verdict: "pass" }]);
  });

  test("keeps the script and the saved values", async () => {
    const source = script(
      `return fetch(process.env.INVIGIL_URL + "/" + r.input).then(async (got) => say({ value: await got.json() }));`,
    );
    const testCase = {
      id: "a",
      input: "first",
      expect: { matches: { $save: "token" } },
      http: { replies: [{ json: "t0ken" }, { json: 2 }], requests: [{ path: "/first" }, { path: "/t0ken" }] },
      turns: [{ restart: true }, { input: "{{token}}", expect: { value: 2 } }],
    };
    expect((await trial([testCase], source)).verdicts).toEqual({ a: "pass" });
  });
});

describe("{{url}} and {{folder}} in a subject's command and env", () => {
  const TOLD = `[process.argv[2], process.env.DATA]`;
  const run = async (cases, source, subject = {}) => {
    const space = workspace({
      "suite.json": suiteOf(cases, { stdout: "json" }),
      "subject.cjs": source,
      "invigil.json": {
        format: "invigil/config@1",
        suites: ["suite.json"],
        subjects: {
          s: { command: ["node", "subject.cjs", "--url={{url}}"], env: { DATA: "{{folder}}/db" }, ...subject },
        },
      },
    });
    await space.invigil(["run", "--config", "invigil.json", "--report", "report.json"]);
    return space.json("report.json").results.map(({ answer, verdict }) => answer?.value ?? verdict);
  };
  const ADAPTER = script(`return say({ value: ${TOLD} });`);
  const FILTER = `console.log(JSON.stringify(${TOLD}))`;
  const WRITTEN = ["--url={{url}}", "{{folder}}/db"];
  const given = { id: "given", folder: true, http: { requests: [] }, expect: { value: WRITTEN } };
  const plain = { id: "plain", expect: { value: WRITTEN } };

  test.each([
    ["lines", ADAPTER],
    ["exec", FILTER],
  ])(
    "are the case's under %s, and a case without them gets its own, which no report shows",
    async (transport, source) => {
      expect(await run([given, plain], source, { transport })).toEqual(["pass", WRITTEN]);
    },
  );

  test.each([undefined, "serial"])(
    "mean the same under isolate: %s, and are plain text if they are doubled",
    async (isolate) => {
      const subject = { transport: "exec", isolate };
      const doubled = { command: ["node", "subject.cjs", "--url={{{{url}}"], env: { DATA: "{{{{folder}}/db" } };
      expect(await run([plain], FILTER, subject)).toEqual([WRITTEN]);
      expect(await run([plain], FILTER, { ...subject, ...doubled })).toEqual(["pass"]);
    },
  );
});
