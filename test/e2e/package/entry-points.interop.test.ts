import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { JsonNumber, printJson } from "../../../dist/index.js";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { ADAPTER, corpusOf, EXAMPLE, python, upstream } from "../flowspec2/reference.ts";
import { everyCase } from "../funora/every-case.ts";
import { ask, OUR_SPEC, reference } from "../funora/participants.ts";

const read = (file) => readFileSync(join(PROJECT, file), "utf8");

async function succeed(cwd, command, ...args) {
  const outcome = await exec(command, args, { cwd, env: { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS } });
  expect(outcome.status, outcome.output).toBe(0);
  return outcome.stdout;
}

describeWith(["python<3.14"], "invigil/flowspec2 and invigil/funora, installed outside the checkout", () => {
  const space = workspace({
    "package.json": { name: "user", private: true, type: "module" },
    "relay.mjs": read("test/e2e/flowspec2/relay.mjs"),
    "greenhouse.py": read("test/e2e/flowspec2/greenhouse.py"),
    "flow.json": readFileSync(join(EXAMPLE, "flows/allotment.json")),
    "answers.js": `import { createInterface } from "node:readline"; import { answer } from "invigil/funora";
      for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(answer(JSON.parse(line))));`,
  });

  beforeAll(async () => {
    // Packing builds, so it is done in a copy: other tests are using dist/.
    const copy = workspace();
    for (const part of ["package.json", "tsconfig.json", "tsconfig.types.json", "participants", "scripts", "src"])
      cpSync(join(PROJECT, part), copy.path(part), { recursive: true });
    symlinkSync(join(PROJECT, "node_modules"), copy.path("node_modules"), "junction");
    const tarball = copy.path((await succeed(copy.folder, "npm", "pack", "--silent")).trim());
    await succeed(space.folder, "npm", "install", "--no-audit", "--no-fund", tarball);
  });

  async function expectUpstreamBytes(manifest, profile = undefined) {
    const adapter = [python(), ADAPTER, ...(profile ? ["--profile", profile] : [])];
    const ours = JSON.parse(await succeed(space.folder, "node", "relay.mjs", manifest, ...adapter));
    const [theirs] = await upstream(["run", ...(profile ? [profile] : [])], [manifest], { cwd: space.folder });
    const report = JSON.parse(theirs);
    expect(ours).toEqual({ digest: report.corpus_digest, command: theirs, engine: theirs });
    return report;
  }

  test("runCtkCorpus gives upstream's bytes on upstream's corpus", async () => {
    const [manifest] = await upstream(["locate"], ["authoring/corpus/flowspec2.ctk.json"]);
    expect(await expectUpstreamBytes(manifest)).toMatchObject({ passed: true, cases: { length: 8 } });
  });

  test("runCtkCorpus gives upstream's bytes on floats, failures and a runtime that throws", async () => {
    const caseOf = (identifier, mutations, ...payloads) => ({
      identifier,
      source: {
        path: "flow.json",
        pointer: "",
        mutations: Object.entries(mutations).map(([path, replacement]) => ({ path, replacement })),
      },
      expected: { compilation: "succeeded", diagnostics: [] },
      turns: payloads.map((payload) => ({ payload, expected_trace: {} })),
    });
    const probing = {
      "/uses": [{ ref: "probe@1" }],
      "/path": [{ use: "probe@1" }, { slot: "shed" }],
      "/slots": { shed: { domain: "Flag" } },
    };
    const numbers = { area: new JsonNumber("1.0"), seeds: new JsonNumber("9007199254740993") };
    const corpus = corpusOf(
      caseOf("numbers", {}, { gardener: "李小龙", mail: "li@example.org" }, numbers),
      caseOf("invalid", { "/flow": "Horta €" }, {}),
      caseOf("raises", probing, { do: "nothing" }, { do: "raise" }, { do: "nothing" }),
      caseOf("user", probing, { do: "nothing" }),
    );
    space.write("our.ctk.json", printJson(corpus));
    const { cases } = await expectUpstreamBytes("our.ctk.json", "greenhouse:PROFILE");
    expect(cases[0].failures[0]).toContain('"area":1.0,');
    expect(cases[2].failures.at(-1)).toBe("conformance execution failed: Frost: −3 °C in the greenhouse");
  });

  async function expectSameAnswers(spec, length) {
    const cases = await everyCase(spec);
    const answers = await ask(["node", space.path("answers.js")], spec, cases);
    expect(answers.filter(({ outcome }) => outcome === "pass")).toHaveLength(length);
    expect(answers).toEqual(await ask([space.path("node_modules/.bin/invigil-funora")], spec, cases));
  }

  test("answer agrees with the program on each of our vectors", () => expectSameAnswers(OUR_SPEC, 63));

  describeWith(["corpora"], "on Funora's vectors", () => {
    test("answer agrees with the program on each", () => expectSameAnswers(join(CORPORA, "funora"), 124));
  });

  test("answer gives a case with no id the id that funora.conformance gives it", async () => {
    const cases = [undefined, null].map((id) => ({ id, kind: "capability_initial", capability: "orders.get" }));
    expect(await ask(["node", space.path("answers.js")], OUR_SPEC, cases)).toEqual(
      await ask(reference(), OUR_SPEC, cases),
    );
  });

  test("the manual's examples pass tsc --strict, and mistakes do not", async () => {
    const examples = ["docs/reference/flowspec2.md", "docs/reference/funora.md"].flatMap((page) =>
      Array.from(read(page).matchAll(/```ts\n(.*?)```/gs), ([, code]) => code),
    );
    const mistakes = `import { type Engine, loadCtkCorpus, runCtkCorpus } from "invigil/flowspec2";
      import { answer } from "invigil/funora";
      import { run, type RunOptions } from "invigil";
import type { ServeOptions } from "invigil/adapter";
export const commandOf = ({ subject }: RunOptions): readonly string[] => subject.command;
export const runEither = (options: RunOptions | RunOptions<ServeOptions>) => run(options);
declare const engine: Engine;
      const corpus = await loadCtkCorpus("a.ctk.json");
      // @ts-expect-error: not both
      await runCtkCorpus(corpus, { engine, command: ["x"] });
      // @ts-expect-error: no such status
      await runCtkCorpus(corpus, { engine: { ...engine, check: () => ({ valid: true, compilation: "ok", diagnostics: [] }) } });
      // @ts-expect-error: a failure has no value
      answer({ kind: "serialize" }).value;`;
    expect(examples).toHaveLength(3);
    const files = [...examples, mistakes].map((code, at) => {
      space.write(`typed-${at}.ts`, code);
      return `typed-${at}.ts`;
    });
    const tsc = [join(PROJECT, "node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext"];
    const types = ["--typeRoots", join(PROJECT, "node_modules/@types"), "--types", "node"];
    await succeed(space.folder, "node", ...tsc, ...types, ...files);
  });
});
