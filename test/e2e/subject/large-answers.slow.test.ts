import { describe, expect, test } from "vitest";
import { parseAnswer, TooLargeError } from "../../../src/memory/room.ts";
import { script, suiteOf, trial } from "../../support/subjects.ts";

const env = { NODE_OPTIONS: "--max-old-space-size=256" };
const FLAGS = ["--timeout", "200"];
const TEXT = `const text = (isBig) => (isBig ? "[" + "[[[[0]]]],".repeat(2e6) + "0]" : "1");`;
const pair = (inputOf, more = {}) =>
  ["big", "small"].map((id) => ({ id, input: inputOf(id), expect: { any: true }, ...more }));
const lines = `require("node:readline").createInterface({ input: process.stdin })`;

describe("an answer that would fill the heap fails only its own case", () => {
  test.each([
    [
      "lines",
      suiteOf(pair(String)),
      script(`write('{"id":' + r.id + ',"value":' + text(r.input === "big") + "}\\n"); return true;`),
    ],
    [
      "exec",
      suiteOf(pair(String), { stdout: "json" }),
      `process.stdout.write(text(require("node:fs").readFileSync(0, "utf8") === "big"));`,
    ],
    [
      "jsonrpc",
      suiteOf(pair((method) => ({ method }))),
      `${lines}.on("line", (line) => { const { id, method } = JSON.parse(line);
        console.log('{"jsonrpc":"2.0","id":' + JSON.stringify(id) + ',"result":' + text(method === "big") + "}"); });`,
    ],
    [
      "http",
      suiteOf(pair((id) => ({ path: `/${id}` }))),
      `require("node:http").createServer((request, response) => response.end(text(request.url === "/big"))).listen(process.env.PORT, "127.0.0.1");`,
    ],
  ])("under %s", async (transport, suite, source) => {
    const { verdicts, stdout } = await trial(suite, `${TEXT}\n${source}`, [...FLAGS, "--transport", transport], {
      env,
    });
    expect(verdicts).toEqual({ big: "protocol", small: "pass" });
    expect(stdout).toContain("--max-old-space-size");
  });

  test.each(["json", "yaml", "csv"])("under command, where the normalizer %s parses it", async (name) => {
    const compare = { normalize: [{ at: "/stdout", with: name }] };
    const source = `${TEXT} process.stdout.write(text(process.argv[2] === "big"));`;
    const { verdicts } = await trial(
      pair((id) => ({ args: [id] }), { compare }),
      source,
      [...FLAGS, "--transport", "command"],
      { env },
    );
    expect(verdicts).toEqual({ big: "mismatch", small: "pass" });
  });

  test("in a request to the case's server", async () => {
    const body = `fetch(r.url, { method: "POST", body: text(r.input === "big") }).finally(() => say({ value: 1 })); return true;`;
    const { verdicts } = await trial(pair(String, { http: { replies: [{}] } }), TEXT + script(body), FLAGS, { env });
    expect(verdicts).toEqual({ big: "protocol", small: "pass" });
  });

  test("in a conversation whose answers fit one at a time", async () => {
    const turns = Array(10).fill({ input: "big", expect: { value: 1 } });
    const cases = [
      { id: "big", turns },
      { id: "small", input: 1, expect: { value: 1 } },
    ];
    const source = script(
      `if (r.input === "big") return say({ value: "a".repeat(30e6) }); if (!r.input) return say({ value: 0 });`,
    );
    expect((await trial(cases, source, FLAGS, { env })).verdicts).toEqual({ big: "protocol", small: "pass" });
  });

  test("and so do many that fit one at a time", async () => {
    const cases = Array.from({ length: 8 }, (_, n) => ({ id: `c${n}`, expect: { value: 1 } }));
    const source = script(`write('{"id":' + r.id + ',"value":[' + "[[[[0]]]],".repeat(11e4) + "0]}\\n"); return true;`);
    expect((await trial(cases, source, FLAGS, { env })).stdout).toContain("0 pass, 8 fail");
  });
});

test.each([
  ["many deep arrays", `[${`${"[".repeat(990)}${"]".repeat(990)},`.repeat(1000)}0]`],
  ["an overlong number", `1e${"7".repeat(5e6)}`],
])("an answer of %s is refused whatever the heap", (_, text) => {
  expect(() => parseAnswer(text)).toThrow(TooLargeError);
});
