import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script } from "../../support/subjects.ts";

test("record writes no answer by chance under exec", async () => {
  const space = workspace({ "in.jsonl": "1", "dice.cjs": "console.log(Math.random())" });
  const args = ["record", "s.json", "--inputs", "in.jsonl", "--transport", "exec", "--", "node", "dice.cjs"];
  expect(await space.invigil(args)).toMatchObject({ status: 1, stdout: expect.stringContaining("or on chance") });
});

test("record writes no answer that depends on earlier cases, or on chance", async () => {
  const space = workspace({
    "subject.cjs": script("return say({ value: kinds[r.kind](r.input) });", {
      before: `let unit = "m", tickets = 0;
        const kinds = { choose: (name) => !!(unit = name), show: (n) => n + unit, ticket: () => ++tickets, dice: Math.random };`,
    }),
    "in/choose.jsonl": '"ft"',
    "in/dice.jsonl": "1",
    "in/show.jsonl": "3",
    "in/ticket.jsonl": "1\n2",
  });
  const { status, stdout } = await space.invigil(["record", "s.json", "--inputs", "in", "--", "node", "subject.cjs"]);
  expect([status, space.json("s.json").cases.map(({ kind }) => kind)]).toEqual([1, ["choose"]]);
  expect(stdout).toContain("its answer depends on earlier cases, or on chance");
});
