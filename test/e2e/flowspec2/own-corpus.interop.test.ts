import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { exec, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { EXAMPLE, upstream } from "./reference.ts";

describeWith(["python<3.14"], "the corpora that the example records", () => {
  const space = workspace();
  const casesOf = (name) => space.json(`${name}.report.json`).cases;
  const codesOf = (name) => new Set(casesOf(name).flatMap(({ check }) => check.diagnostics.map(({ code }) => code)));

  beforeAll(async () => {
    const { status, output } = await exec(process.execPath, ["--import", "tsx", join(EXAMPLE, "run.ts"), space.folder]);
    expect(status, output).toBe(0);
  });

  test.each([
    ["reference", [], 116],
    ["kiosk", ["kiosk:profile"], 5],
  ])("run_ctk_corpus passes the %s corpus, with the report that Invigil wrote", async (name, profile, length) => {
    const [theirs] = await upstream(["run", ...profile], [space.path(`${name}.ctk.json`)], { cwd: EXAMPLE });
    expect(JSON.parse(theirs)).toMatchObject({ passed: true, cases: { length } });
    expect(space.read(`${name}.report.json`) === theirs).toBe(true);
  });

  test("they reach every code that flowspec2 names, but the three that no corpus can", async () => {
    const [folder] = await upstream(["locate"], [""]);
    const modules = readdirSync(folder).filter((name) => name.endsWith(".py"));
    const named = new Set(
      modules.flatMap((name) => readFileSync(join(folder, name), "utf8").match(/(?<=")FLOWSPEC_\w+[A-Z](?=")/g) ?? []),
    );
    const reached = new Set([...codesOf("reference"), ...codesOf("kiosk")]);
    // A corpus holds only valid JSON, and the schema catches a repeated value before the semantic check can.
    expect([...named].filter((code) => !reached.has(code)).sort()).toEqual([
      "FLOWSPEC_JSON_INVALID",
      "FLOWSPEC_JSON_VALUE_INVALID",
      "FLOWSPEC_SEMANTIC_DUPLICATE_DOMAIN_VALUE",
    ]);
    expect([named.size, codesOf("packaged").size, codesOf("reference").size, reached.size]).toEqual([94, 2, 103, 109]);
  });

  test("their traces hold invalid answers, corrections, floats, big integers and non-ASCII text", () => {
    const cases = casesOf("reference").filter(({ runtime_trace }) => runtime_trace.length > 0);
    const traces = cases.flatMap(({ runtime_trace }) => runtime_trace);
    const errors = traces.filter(({ agent_response }) => agent_response.error_message);
    expect([cases.length, traces.length, errors.length]).toEqual([17, 70, 14]);

    const corrected = cases.find(({ identifier }) => identifier === "bike-correct-the-note");
    expect(corrected.runtime_trace.map(({ data }) => data.note)).toEqual([
      "Squeaks",
      undefined,
      "Não trava à chuva",
      "Não trava à chuva",
    ]);
    for (const text of [
      '"area":1e-05',
      '"area":1e+16',
      '"seeds":123456789012345678901234567890',
      "Кассета стучит 🚲",
    ]) {
      expect(space.read("reference.report.json").includes(text), text).toBe(true);
    }
  });
});
