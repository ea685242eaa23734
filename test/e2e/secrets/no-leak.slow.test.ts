import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run } from "../../../src/api/index.ts";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { anySecret, tracesOf } from "./traces.ts";

const here = (name) => readFileSync(new URL(name, import.meta.url));
const suiteOf = (cases) => ({ format: "invigil/suite@1", name: "s", kind: "k", cases });
const WAYS = ["value", "text", "long", "refusal", "fault", "skip", "garbled", "crash", "split"];
const http = (requests) => ({ replies: [{}, {}], requests });
const JUDGED = [
  ...WAYS.flatMap((input) => [
    { id: input, input, expect: { value: "right" } },
    { id: `${input}-pattern`, input, expect: { matches: { all: [{ $regex: "^right" }] } } },
  ]),
  { id: "passes", input: "value", expect: { any: true } },
  { id: "same", input: "text", expect: { sameAs: "passes" } },
  { id: "normalized", input: "text", compare: { normalize: ["yaml"] }, expect: { value: "1" } },
  { id: "schema", input: "value", expect: { schema: { additionalProperties: false } } },
  { id: "turns", input: "value", expect: { any: true }, turns: [{ input: "refusal", expect: { value: 1 } }] },
  {
    id: "request",
    input: "request",
    http: http([{ path: "/", query: {}, headers: { authorization: "x", "x-note": "x" } }, { body: "x" }]),
    expect: { value: 200 },
  },
];
const OUTPUTS = ["--junit", "out/junit.xml", "--markdown", "out/summary.md", "--html", "out/page.html"];

describe.each(
  fc.sample(fc.array(anySecret, { minLength: 6, maxLength: 6 }), { seed: 1, numRuns: 2 }).map((each) => [each]),
)("with the secrets %j", (secrets) => {
  const [inherited, own, listed, flag, joined, password] = secrets;
  const PLANTED = JSON.stringify(secrets.map((secret) => Array.from(secret, (each) => each.codePointAt(0))));
  const words = ["--api-key", flag, `--token=${joined}`, `db://app:${encodeURIComponent(password)}@db.example/a`];
  const command = ["node", "leaky.mjs", ...words];
  const subject = { command, env: { CLIENT_SECRET: own, TENANT: listed }, secrets: ["TENANT"] };
  const config = {
    format: "invigil/config@1",
    suites: ["s.json"],
    subjects: {
      one: { ...subject, build: ["node", "-p", "process.env.TENANT"], gaps: "gaps.yaml" },
      other: { ...subject, command: [...command, "other"] },
      dies: { ...subject, command: [...command, "dies"] },
    },
  };

  /** Runs each command, expecting its status, and looks through all that they print and write. */
  async function expectNoLeak(cases, commands, env = {}) {
    const project = workspace({
      "leaky.mjs": here("leaky.mjs"),
      "encodings.mjs": here("encodings.mjs"),
      "s.json": suiteOf(cases),
      "invigil.json": config,
      "gaps.yaml": "format: invigil/gaps@1\ngaps: []\n",
      "small.mjs": `import { serve } from ${JSON.stringify(pathToFileURL(join(PROJECT, "dist/adapter.js")))};
        serve({ name: "small", kinds: { k: () => [1, process.env.API_TOKEN, btoa(encodeURIComponent(process.env.API_TOKEN))] } });`,
      "filter.mjs": `const all = JSON.parse(process.env.PLANTED).map((codes) => String.fromCodePoint(...codes)).join(" ");
          console.error(all); process.stdout.write(Buffer.concat([Buffer.of(255), Buffer.from(all)]));
          if (process.env.INVIGIL_FOLDER) (await import("node:fs")).writeFileSync("log", all);`,
    });
    let seen = "";
    for (const [status, ...args] of commands) {
      const result = await project.invigil(args, { env: { PLANTED, API_TOKEN: inherited, ...env } });
      expect(result.status, result.output).toBe(status);
      for (const secret of secrets) expect(tracesOf(secret, result.output), result.output).toEqual([]);
      seen += result.output;
    }
    for (const name of readdirSync(project.folder, { recursive: true })) {
      const file = join(project.folder, name);
      if (name === "invigil.json") continue;
      const text = name + (statSync(file).isFile() ? readFileSync(file, "utf8") : "");
      for (const secret of secrets) expect(tracesOf(secret, text), name).toEqual([]);
      seen += text;
    }
    expect(seen).toContain("{{secret ");
    return project;
  }

  test("none is in a run's outputs, or in what is made of its reports", async () => {
    const project = await expectNoLeak(
      JUDGED,
      [
        [2, "run", "--out", "out/reports", ...OUTPUTS, "--show", "99", "--stderr"],
        [0, "site", "out/reports", "--out", "out/site", "--config", "invigil.json"],
        [1, "run", "--subject", "one", "--report", "a.json", "--repeat", "2"],
        [1, "run", "--subject", "one", "--bail", "9"],
        [1, "run", "--subject", "other", "--report", "b.json"],
        [0, "render", "a.json", "--suite", "s.json", "--html", "out/rendered.html"],
        [0, "verify", "a.json"],
        [0, "gaps", "update", "--subject", "one", "--exclude", "skip*"],
        [1, "doctor", "--subject", "one", "--timeout", "2"],
      ],
      { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: "job.md" },
    );
    expect(project.read("a.json")).toContain('"sign":"one"');
  });

  test("none is in the name or the outputs of a command, under any transport", async () => {
    const filter = ["--out", "out", ...OUTPUTS, "--", "node", "filter.mjs", ...words];
    await expectNoLeak(
      [{ id: "a", input: { args: [] }, expect: { value: 1 } }],
      [
        ...["exec", "command"].map((transport) => [1, "run", "s.json", "--transport", transport, ...filter]),
        [2, "run", "s.json", "--transport", "http", ...filter],
        [2, "run", "s.json", ...filter],
        [2, "run", "s.json", `--token=${inherited}`],
        [2, "run", "s.json", "--", `no-such-program ${inherited}`],
      ],
      { CLIENT_SECRET: own, OTHER_SECRET: listed },
    );
  });

  test("record writes none, and still records a request that holds one", async () => {
    const cases = [...WAYS.map((input) => ({ id: input, input })), { id: "request", input: "request", http: http() }];
    const project = await expectNoLeak(cases, [[1, "record", "s.json", "--subject", "one"]]);
    const recorded = project.json("s.json").cases;
    expect(recorded.filter((each) => each.expect).map(({ id }) => id)).toEqual(["split", "request"]);
    expect(recorded.at(-1).http.requests[0].headers.authorization).toEqual({ $regex: "^Basic " });
  });

  test("compare and mutate show and write none", async () => {
    const cases = [{ id: "a", input: "value", expect: { any: true } }];
    await expectNoLeak(cases, [
      [1, "compare", "--subject", "one", "--subject", "other", "--cases", "5", "--shrink", "1", "--out", "found.yaml"],
      [1, ..."mutate s.json --source small.mjs --cases 5 --out holes.yaml --html m.html -- node small.mjs".split(" ")],
    ]);
  });
});

test("judges the true value, and masks a secret that a module puts into a case", async () => {
  process.env.TEST_TOKEN = "dummy-4f9c2e71";
  const token = process.env.TEST_TOKEN;
  const cases = () => [
    { id: "right", input: token, expect: { value: token } },
    { id: "wrong", input: btoa(token), expect: { value: token } },
  ];
  const { report } = await run({
    suite: { name: "s", kind: "k", cases },
    subject: { name: "s", kinds: { k: (x) => x } },
  });
  delete process.env.TEST_TOKEN;
  const mask = "{{secret TEST_TOKEN}}";
  expect(report.results).toMatchObject([
    { verdict: "pass" },
    { verdict: "fail", input: mask, expect: { value: mask }, answer: { value: mask } },
  ]);
});
