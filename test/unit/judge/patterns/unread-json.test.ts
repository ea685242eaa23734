import { describe, expect, test } from "vitest";
import { patternFailures } from "../../../../src/judge/patterns/match.ts";
import { REQUESTS } from "../../../../src/judge/script.ts";
import { decodeBody } from "../../../../src/subject/http-message.ts";

const failures = (pattern, body) => patternFailures(pattern, [decodeBody(Buffer.from(body))], { shape: REQUESTS });

const NO_PASSWORD = [
  [{ json: { $absent: true } }],
  [{ json: { $anyOf: [{ $absent: true }, { password: { $absent: true } }] } }],
  { $not: { $contains: { json: { password: "x" } } } },
];

describe("a body of JSON that has no value", () => {
  test.each([
    ["a repeated member", '{"password":"x","password":"x"}'],
    ["a byte-order mark", '\ufeff{"password":"x"}'],
    ["too many levels", `{"password":"x","a":${"[".repeat(5000)}${"]".repeat(5000)}}`],
  ])("with %s passes for no body without JSON", (_, body) => {
    for (const pattern of NO_PASSWORD) expect(failures(pattern, body)[0]?.message).toContain('Judge "body" instead.');
    expect(failures([{ body: { $contains: "password" } }], body)).toEqual([]);
  });

  test.each(["", "password=x", "{"])("is not %j", (body) => {
    for (const pattern of NO_PASSWORD) expect(failures(pattern, body)).toEqual([]);
  });

  test("is not a subject's own member named body", () => {
    expect(patternFailures({ json: { $absent: true } }, { body: "1" })).toEqual([]);
  });
});
