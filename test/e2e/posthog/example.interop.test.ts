import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { installPackages } from "../../../scripts/npm-example.ts";
import { pythonEnv } from "../../../scripts/python-env.ts";
import { CLI, exec, PROJECT, workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";

const EXAMPLE = join(PROJECT, "examples/posthog");
const ROOT = join(CORPORA, "posthog");

const example = (...args) => exec(process.execPath, ["--import", "tsx", join(EXAMPLE, "run.ts"), ...args]);
const idsWith = ({ results }, verdict) => results.filter((result) => result.verdict === verdict).map(({ id }) => id);

describeWith(["corpora", "python"], "PostHog's published SDKs", () => {
  let python: string;
  beforeAll(() => {
    installPackages(EXAMPLE);
    python = pythonEnv(join(EXAMPLE, "requirements.txt"));
  });

  test.concurrent.for([
    ["python", "7.91.1", { pass: 146, gap: 2, unclaimed: 2 }],
    ["node", "5.74.0", { pass: 144, gap: 3, unclaimed: 3 }],
  ])("fail only the cases of their pinned gaps: %s", async ([name, version, counts], { expect }) => {
    const out = workspace();
    const { status, output } = await example(ROOT, "--subject", name, "--out", out.folder);
    expect(status, output).toBe(0);
    expect(out.json(`posthog.${name}.json`)).toMatchObject({ subject: { version }, counts });
  });

  // Without a fault the Node.js SDK passes all of these, as the first test shows.
  const CASES = {
    once: "capture/format_validation/event_has_required_fields",
    unique: "capture_analytics_v1/deduplication/generates_unique_uuids",
    recent: "capture_analytics_v1/batch_behavior/created_at_reflects_batch_creation_time",
    flags: "feature_flags/request_lifecycle/two_flag_calls_produce_two_remote_requests",
    called: "feature_flags/side_effect_events/get_feature_flag_captures_feature_flag_called_event",
    pruned: "capture_analytics_v1/partial_batch_handling/prunes_ok_events_on_partial_retry",
  };

  test.concurrent.for(
    Object.entries({
      "sends each batch twice": ["once", "unique", "called", "pruned"],
      "drops an event after a partial failure": ["pruned"],
      "resends the accepted events too": ["unique", "pruned"],
      "gives a batch a time long past": ["recent"],
      "asks for flags twice": ["flags", "called"],
      "posts to another path": Object.keys(CASES),
    }),
  )("fail the cases about that if one %s", async ([fault, names], { expect }) => {
    const space = workspace();
    const options = ["--root", ROOT, "--timeout", "30", ...Object.values(CASES).flatMap((id) => ["--case", id])];
    const command = [process.execPath, CLI, "serve", join(import.meta.dirname, "faulty.mjs")];
    const args = ["run", join(EXAMPLE, "posthog.suite.ts"), ...options, "--report", "report.json", "--", ...command];
    const { status, output } = await space.invigil(args, { env: { FAULT: fault } });
    expect(status, output).toBe(1);
    expect(idsWith(space.json("report.json"), "fail").sort(), output).toEqual(names.map((name) => CASES[name]).sort());
  });

  const ADAPTERS = [
    ["Python", () => ["--python", python, join(EXAMPLE, "adapter.py")]],
    ["Node.js", () => [join(EXAMPLE, "adapter.mjs")]],
  ];

  test.each(ADAPTERS)("send nothing in %s once the run is over", async (_, adapter) => {
    const paths = [];
    const server = createServer(({ url }, response) => paths.push(url) && response.end("{}"));
    onTestFinished(() => void server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const init = {
      api_key: "dummy",
      flush_at: 100,
      flush_interval_ms: 60_000,
      capture_mode: "v0",
      compression: "none",
    };
    const calls = [{ action: "capture", distinct_id: "ada", event: "unflushed" }];
    const request = {
      id: 1,
      kind: "calls",
      input: { init, calls },
      url: `http://127.0.0.1:${server.address().port}`,
    };
    const input = `${JSON.stringify(request)}\n`;
    const { status, stdout } = await exec(process.execPath, [CLI, "serve", ...adapter()], { input });
    expect([status, JSON.parse(stdout.split("\n")[1]), paths]).toEqual([0, { id: 1, value: [null] }, []]);
  });

  // The request has no call, so nothing would be sent even without the check.
  test.each(ADAPTERS)("get no client in %s where a case has no server", async (_, adapter) => {
    const input = `${JSON.stringify({ id: 1, kind: "calls", input: { calls: [] } })}\n`;
    const { stdout } = await exec(process.execPath, [CLI, "serve", ...adapter()], { input });
    expect(JSON.parse(stdout.split("\n")[1]).fault).toContain("the case has no scripted server");
  });
});

test("the example says how to get a checkout", async () => {
  const { status, stderr } = await example(workspace().folder);
  expect(status).toBe(2);
  expect(stderr).toContain("git clone");
});
