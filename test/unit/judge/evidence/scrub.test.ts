import { expect, test } from "vitest";
import { run } from "../../../../src/api/library.ts";
import { scrubber } from "../../../../src/judge/evidence/scrub.ts";
import { script, trial } from "../../../support/subjects.ts";

const MACHINES = [[], ["/data"], ["/home/ann", "/home/ann/lib"], ["/tmp/a", "."], ["/data/it"], ["C:\\Users\\ann"]];

test.each([
  ["no member at /data/items", "no member at /data/items"],
  ["see https://example.test/a/b.json, a/b/c.txt and #/a/b", "see https://example.test/a/b.json, a/b/c.txt and #/a/b"],
  [String.raw`bad escape \q or \\n in /a+/`, String.raw`bad escape \q or \\n in /a+/`],
  ["cannot read '/home/ann/lib/data/x.json'.", "cannot read '…/x.json'."],
  ["cannot read /data/lib/x.json.", "cannot read …/x.json."],
  ["GET /api/users.json gave 500", "GET /api/users.json gave 500"],
  ["no folder /home/anna", "no folder …"],
  ["in file:///home/ann/lib/a.mjs:3:1", "in …/a.mjs:3:1"],
  [String.raw`cannot read C:\Users\ann\x.json`, "cannot read …/x.json"],
  ["<Node at 0x7f3a5c2b1d90>\n    at parse (/a/b.js:1:1)", "<Node at 0x…>"],
])("stores %j alike on every machine", (message, stored) => {
  expect(MACHINES.map((folders) => scrubber(folders).message(message, () => ""))).toEqual(MACHINES.map(() => stored));
});

test.each(["/data/checkout", "/home/ann/My Projects (old)", "/tmp/tmp.Xa3Fq9Zk2L"])(
  "leaves out the run's folder %s",
  (folder) => {
    expect(scrubber([folder]).message(`no ${folder}/a/x.json in ${folder}`, () => "")).toBe("no …/x.json in …");
  },
);

test.each([
  [{ home: {} }, "/home/address/zip is required", true],
  ["[private]\nkey = 1", "bad value at /private/key", true],
  [{ user: { "first.name": 1 } }, "/user/first.name must be text", true],
  [{ open: "/etc/app/main.conf" }, "no file /etc/app/main.conf", true],
  [String.raw`C:\dir\a.txt`, String.raw`no drive in C:\dir\a.txt`, true],
  [{ home: {} }, "cannot read /home/ann/x.json", false],
  [{ url: "https://example.test/home" }, "no folder /home/ann", false],
  [{ tmp: 1 }, `no folder ${process.cwd()}/lib`, false],
])("for the input %j, whether %j is stored whole is %s", async (input, message, isWhole) => {
  const suite = { name: "s", kind: "k", cases: () => [{ id: "a", input, expect: { error: true as const } }] };
  const subject = { name: "s", refuses: Error, kinds: { k: () => Promise.reject(new Error(message)) } };
  const stored = (await run({ suite, subject })).report.results[0].answer?.error?.message;
  expect(stored).toEqual(isWhole ? message : expect.stringContaining(" …"));
});

test("gives the same report under any HOME", async () => {
  const source = script('return say({ error: { name: "E", message: "no member at /data/items" } })');
  const cases = [{ id: "a", input: 1, expect: { error: true } }];
  const runs = await Promise.all(
    ["/data/items", "/home/ann"].map((HOME) => trial(cases, source, [], { env: { HOME } })),
  );
  expect(runs[0].read("report.json")).toContain("no member at /data/items");
  expect(runs[0].read("report.json")).toBe(runs[1].read("report.json"));
});

test("a process's mark reaches no report", async () => {
  const cases = [0, 1].map((input) => ({ id: `c${input}`, input, expect: { value: 0 } }));
  const body = `const mark = "mark=" + process.env.INVIGIL_PROCESS;
    return say(r.input ? { value: mark } : { error: { name: "E", message: mark } });`;
  expect((await trial(cases, script(body))).read("report.json").match(/mark=[^"]*/g)).toEqual(["mark=…", "mark=…"]);
});

test("a report does not have the user's home, to which the toolchains' variables lead", async () => {
  const cases = [{ id: "a", expect: { includes: { status: 1 } } }];
  const env = { HOME: "/home/ann", CARGO_HOME: undefined };
  const { report } = await trial(cases, "console.log(process.env.CARGO_HOME)", ["--transport", "command"], { env });
  expect(report.results[0].answer.value.stdout).toBe("…/.cargo\n");
});
