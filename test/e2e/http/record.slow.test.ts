import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script, suiteOf } from "../../support/subjects.ts";

/** Posts its input with a token and a fresh idempotency key, retries once after Retry-After, and follows `next`. */
const client = ({ key = "once", patience = 1, token = "Bearer dummy-token", leaks = false, idle = false } = {}) =>
  script("call(r).then((value) => say({ value }), (error) => say({ fault: String(error) })); return true;", {
    before: `
async function call({ url, input }) {
  if (${idle}) return null;
  if (input === "random") return [await (await fetch(url)).text(), Math.random()];
  const once = crypto.randomUUID();
  const post = () => fetch(url + "/notes?dry=1", { method: "POST", body: JSON.stringify({ input, at: Math.random(), $ref: 1 }),
    headers: { Authorization: "${token}", "Idempotency-Key": ${key === "once" ? "once" : "crypto.randomUUID()"},
      "Content-Type": "application/json; charset=utf-8", "X-Api-Version": "2" } });
  let reply = await post();
  if (reply.status === 429) {
    await new Promise((resolve) => setTimeout(resolve, ${patience} * 1005 * reply.headers.get("retry-after")));
    reply = await post();
  }
  const body = await reply.json();
  if (body.next) await fetch(body.next, { headers: ${leaks} ? { Authorization: "${token}" } : {} });
  return body;
}`,
  });

const SUITE = `format: invigil/suite@1
name: notes
kind: echo
cases:
  - id: retry # keep me
    input: "{{{{x}}"
    http:
      replies:
        - { status: 429, headers: { Retry-After: "0.3" } }
        - { json: { self: "{{url}}/notes/1", next: "{{otherUrl}}/file", text: "{{{{x}}" } }
        - {}
`;

const command = (space, name, file, ...flags) => space.invigil([name, file, ...flags, "--", "node", "subject.cjs"]);

describe("record", () => {
  test("writes the requests and the answer of a reference, which then passes, and a careless client does not", async () => {
    const space = workspace({ "s.yaml": SUITE, "subject.cjs": client() });
    const { status, output } = await command(space, "record", "s.yaml");
    expect([status, output]).toEqual([0, expect.stringContaining('+ retry (requests)  [{"method":"POST"')]);
    const text = space.read("s.yaml");
    expect(text.startsWith(SUITE)).toBe(true);
    expect(text).not.toMatch(/127\.0\.0\.1|dummy-token|user-agent/);

    const shown = JSON.parse((await space.invigil(["show", "s.yaml", "retry"])).stdout.replace(/^.*\n/, ""));
    const post = { method: "POST", path: "/notes", origin: "main", query: { dry: "1" } };
    const json = { input: "{{{{x}}", at: { $type: "number" }, $$ref: 1 };
    const headers = (key) => ({
      authorization: { $regex: "^Bearer " },
      "idempotency-key": key,
      "content-type": { $regex: "^application/json *(;|$)" },
      "x-api-version": "2",
    });
    expect(shown.http.requests).toEqual([
      { ...post, json, headers: headers({ $save: "idempotency-key" }) },
      { ...post, json, headers: headers("{{idempotency-key}}"), waited: { $min: 0.3 } },
      { method: "GET", path: "/file", origin: "other", headers: { authorization: { $absent: true } } },
    ]);
    expect(shown.expect).toEqual({ value: { self: "{{url}}/notes/1", next: "{{otherUrl}}/file", text: "{{{{x}}" } });

    const statusOf = async (options) => {
      space.write("subject.cjs", client(options));
      return (await command(space, "run", "s.yaml")).status;
    };
    const statuses = [];
    for (const options of [{ token: "Bearer another" }, { key: "fresh" }, { leaks: true }])
      statuses.push(await statusOf(options));
    // On a busy machine even a client that doesn't wait can take 0.3 s.
    space.write("s.yaml", text.replaceAll("0.3", "60"));
    statuses.push(await statusOf({ patience: 0 }));
    expect(statuses).toEqual([0, 1, 1, 1]);
  });

  const sender = (override = {}) =>
    script(
      `fetch(r.url, { method: "POST", headers: { ...r.input, ...${JSON.stringify(override)} } })
        .then(() => say({ value: 1 })); return true;`,
    );
  const sending = (...sets) => suiteOf(sets.map((input, at) => ({ id: `c${at}`, input, http: { replies: [{}] } })));

  test("keeps Accept only where it is no library's default", async () => {
    const accepts = ["*/*", "application/json", "application/json, text/plain, */*", "application/vnd.api+json"];
    const space = workspace({ "s.json": sending(...accepts.map((accept) => ({ accept }))), "subject.cjs": sender() });
    await command(space, "record", "s.json");
    const recorded = space.json("s.json").cases.map(({ http }) => http.requests[0].headers?.accept);
    expect(recorded).toEqual([undefined, undefined, undefined, "application/vnd.api+json"]);
  });

  test.each([
    ["application/json", "application/json-patch+json", 1],
    ["application/vnd.a&b+json", "application/vnd.a&b+json; charset=utf-8", 0],
  ])("after recording the media type %s, a client that sends %s exits with %i", async (recorded, sent, status) => {
    const space = workspace({ "s.json": sending({ "content-type": recorded }), "subject.cjs": sender() });
    expect((await command(space, "record", "s.json")).status).toBe(0);
    space.write("subject.cjs", sender({ "content-type": sent }));
    expect((await command(space, "run", "s.json")).status).toBe(status);
  });

  test("keeps requests that hold, and replaces those that don't only with --update", async () => {
    const scripted = (id, path) => ({
      id,
      http: { replies: [{ json: 1 }], requests: [{ path }] },
      expect: { any: true },
    });
    const space = workspace({
      "s.json": suiteOf([scripted("right", "/notes"), scripted("wrong", "/old")]),
      "subject.cjs": client(),
    });
    const paths = () => space.json("s.json").cases.map(({ http }) => [http.requests[0].method, http.requests[0].path]);
    expect((await command(space, "record", "s.json")).output).toContain("1 kept that the subject fails");
    expect(paths()[1]).toEqual([undefined, "/old"]);
    await command(space, "record", "s.json", "--update");
    expect(paths()).toEqual([
      [undefined, "/notes"],
      ["POST", "/notes"],
    ]);
  });

  test.each([
    ["a subject that opens no socket", { idle: true }, "made no request"],
    ["an answer that differs each time", {}, "differs from one attempt to the next"],
  ])("writes nothing from %s, and says why", async (_, options, why) => {
    const suite = suiteOf([{ id: "a", input: "random", http: { replies: [{}] } }]);
    const space = workspace({ "s.json": suite, "subject.cjs": client(options) });
    const { status, output } = await command(space, "record", "s.json");
    expect([status, output, space.json("s.json")]).toEqual([1, expect.stringContaining(why), suite]);
  });
});
