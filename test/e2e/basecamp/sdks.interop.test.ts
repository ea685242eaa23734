import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pythonEnv } from "../../../scripts/python-env.ts";
import { CLI, workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";

const here = (file) => join(import.meta.dirname, file);
const SUITE = here("basecamp.suite.ts");

const subject = (name, ...adapter) => ({
  command: ["invigil", "serve", ...adapter],
  gaps: here(`${name}.gaps.yaml`),
  // The Python SDK backs off for 7 s in all, which leaves little of the default on a busy machine.
  timeout: 30,
});
const idsWith = ({ results }, verdict) => results.filter((result) => result.verdict === verdict).map(({ id }) => id);

describeWith(["corpora", "python"], "Basecamp's published SDKs", () => {
  test("fail only the cases that Basecamp's own runners skip, and for those reasons", async () => {
    const out = workspace({
      "invigil.yaml": {
        format: "invigil/config@1",
        suites: [{ suite: SUITE, root: join(CORPORA, "basecamp") }],
        subjects: {
          python: subject("python", "--python", pythonEnv(here("requirements.txt")), here("adapter.py")),
          typescript: subject("typescript", here("adapter.ts")),
        },
        out: ".",
      },
    });
    const { status, output } = await out.invigil(["run"]);
    expect(status, output).toBe(0);
    const outcomes = ["python", "typescript"].map((name) => {
      const { subject, counts, results } = out.json(`basecamp.${name}.json`);
      const others = results.filter(({ verdict }) => verdict !== "pass");
      const parts = ({ failedParts = [], http }) => [...failedParts, ...(http.failedParts ?? [])];
      return [subject.version, counts.pass, Object.fromEntries(others.map((result) => [result.id, parts(result)]))];
    });
    const including = (...parts) => expect.arrayContaining(parts.map((part) => expect.objectContaining(part)));
    expect(outcomes).toEqual([
      [
        "0.7.3",
        55,
        {
          "pagination/maxitems-caps-results-across-pages": including(
            { pointer: "/meta/truncated", actual: false },
            { expected: { $length: 2 }, length: 3 },
          ),
        },
      ],
      [
        "0.7.3",
        54,
        {
          "integer-precision/large-integer-ids-preserved-without-precision-loss": including(
            { pointer: "/body/id", actual: 2 ** 53 },
            { pointer: "/0/path", actual: `/999/projects/${2 ** 53}` },
          ),
          "retry/get-operation-retries-on-503": including({ expected: { $length: 3 }, length: 2 }),
        },
      ],
    ]);
  });
});

describeWith(["corpora"], "an SDK with a fault", () => {
  async function reportOf(fault) {
    const space = workspace();
    const options = ["--root", join(CORPORA, "basecamp"), "--gaps", here("typescript.gaps.yaml")];
    const command = [process.execPath, CLI, "serve", here("faulty.ts")];
    const args = ["run", SUITE, ...options, "--report", "report.json", "--", ...command];
    const { status, output } = await space.invigil(args, { env: { FAULT: fault } });
    expect(status, output).toBe(1);
    return space.json("report.json");
  }

  test("passes no case if it opens no socket", async () => {
    const { counts, results } = await reportOf("opens no socket");
    expect(counts).toMatchObject({ pass: 0, fail: 54, gap: 2 });
    expect(results.flatMap(({ http }) => http.requests)).toEqual([]);
  });

  test("fails every case on paths, and no other, if it asks for another account", async () => {
    const report = await reportOf("asks for another account");
    expect(idsWith(report, "fail")).toEqual(Array(11).fill(expect.stringMatching(/^paths\//)));
  });

  test.each(
    Object.entries({
      "never retries": [
        "idempotency/put-operation-is-naturally-idempotent",
        "idempotency/delete-operation-is-naturally-idempotent",
        "retry/get-operation-retries-on-429-with-retry-after",
        "retry/retry-after-http-date-format-respected",
      ],
      "retries too soon": ["retry/get-operation-retries-on-429-with-retry-after"],
      "retries a POST": [
        "idempotency/post-operation-does-not-retry-not-idempotent",
        "retry/post-operation-does-not-retry-not-idempotent",
      ],
      "sends another token": ["auth/bearer-token-value-matches-configured-token"],
      "sends an empty User-Agent": ["auth/user-agent-header-includes-sdk-identifier"],
      "deletes with GET": [
        "idempotency/delete-operation-is-naturally-idempotent",
        "status-codes/delete-returns-204-no-content",
      ],
      "ignores maxPages": ["pagination/pagination-stops-at-maxpages-safety-cap"],
      "loses the total count": ["pagination/total-count-header-is-accessible"],
      "loses the request id": ["error-mapping/x-request-id-header-extracted-into-error"],
      "takes 403 for 404": [
        "error-mapping/403-maps-to-forbidden-error-code",
        "retry/403-forbidden-is-not-retried",
        "status-codes/403-forbidden-error-is-surfaced",
      ],
    }),
  )("fails just the cases about that if it %s", async (fault, ids) => {
    expect(idsWith(await reportOf(fault), "fail")).toEqual(ids);
  });
});

// These only list the cases, so no SDK is started.
describe("the suite module", () => {
  const listed = {
    name: "Lists",
    operation: "ListProjects",
    method: "GET",
    path: "/projects.json",
    mockResponses: [{ status: 200, body: [] }],
    assertions: [{ type: "noError" }],
  };
  const list = (files) => {
    const texts = Object.entries(files).map(([name, only]) => [`conformance/tests/${name}`, JSON.stringify([only])]);
    return workspace(Object.fromEntries(texts)).invigil(["list", SUITE, "--root", "."]);
  };
  const replying = (headers) => ({ mockResponses: [{ status: 200, headers }] });

  test.each([
    ["an unknown assertion", { assertions: [{ type: "noError" }, { type: "requestBody" }] }, "requestBody"],
    ["an unknown part of an assertion", { assertions: [{ type: "delayBetweenRequests", min: 1, max: 2 }] }, '"max"'],
    ["an assertion with no value", { assertions: [{ type: "responseBody", path: "id" }] }, "expected"],
    ["a test with no assertion", { assertions: [] }, "assertions"],
    ["another base URL", { configOverrides: { baseUrl: "http://other.invalid" } }, '"baseUrl"'],
    ["a link to another host", replying({ link: '</a>; rel="prev", <//other.invalid>; rel="next"' }), "another host"],
    ["a redirect to another host", replying({ Location: "https://other.invalid/" }), "another host"],
  ])("refuses %s, at its place", async (_, change, cause) => {
    const { status, stderr } = await list({ "own.json": { ...listed, ...change } });
    expect(status).toBe(2);
    expect(stderr).toMatch(/own\.json:1:\d+/);
    expect(stderr).toContain(cause);
  });

  test("leaves security.json out, and says so", async () => {
    const { status, stdout, stderr } = await list({ "own.json": listed, "security.json": listed });
    expect([status, stdout]).toEqual([0, "own/lists\n"]);
    expect(stderr).toContain("security.json is left out");
  });
});
