import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RECIPES, suiteOf } from "../../../examples/recipes/recipes.ts";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

/** The report of a run in which the adapter has been changed so. */
async function reportWith(change = (source) => source) {
  const command = RECIPES.oauth();
  const { invigil, read } = workspace({ "oauth.py": change(readFileSync(command.pop(), "utf8")) });
  const env = { OAUTHLIB_INSECURE_TRANSPORT: undefined };
  await invigil(["run", suiteOf("oauth"), "--report", "r.json", "--", ...command, "oauth.py"], { env });
  return read("r.json");
}

describeWith(["python"], "a real OAuth library", () => {
  test("signs in over TLS with its safety checks on, with the same bytes in two runs", async () => {
    const report = await reportWith();
    expect(JSON.parse(report).counts).toMatchObject({ pass: 6, fail: 0 });
    expect(await reportWith()).toBe(report);
  });

  test.each([
    [
      "certificate checks turned off",
      ["authorization_response=callback", "$&, verify=False"],
      ["untrusted", "expired", "wrong-host"].map((fault) => `refuses/token-endpoint/${fault}`),
    ],
    ["a wrong PKCE verifier", ["callback = ", 'session._code_verifier = "x" * 43; $&'], ["signs-in"]],
    [
      "a wrong verifier, whose refusal hides that the state is not checked",
      ["return session", 'session._code_verifier = "x" * 43; session._state = None; $&'],
      ["signs-in", "refuses/another-state"],
    ],
  ])("fails with %s", async (_, [right, wrong], ids) => {
    const { results } = JSON.parse(await reportWith((source) => source.replace(right, wrong)));
    const failed = results.filter(({ verdict }) => verdict === "fail");
    expect(failed.map(({ id }) => id)).toEqual(ids);
    expect(failed.map(({ reason }) => reason)).not.toContain("fault");
  });
});
