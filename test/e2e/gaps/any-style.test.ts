import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { echoes, project, Refusal, throws } from "./in-process.ts";
import { decode, encode, IDS, piecesOf, plans } from "./styles.ts";

const CASES = echoes(Object.fromEntries(IDS.map((id) => [id, id])));
const FAILURES = { wrong: -1, refusal: throws(new Refusal("no")), fault: throws(new TypeError("bug")) };
const behaviours = fc.dictionary(fc.constantFrom(...IDS), fc.constantFrom("wrong", "wrong", "refusal", "fault"), {
  maxKeys: 12,
});

test("an update keeps every byte that it has no reason to change, and the next run is green", async () => {
  const folder = workspace();
  const property = fc.asyncProperty(plans, behaviours, fc.boolean(), async (plan, failing, pin) => {
    const answers = Object.fromEntries(Object.entries(failing).map(([id, how]) => [id, FAILURES[how]]));
    const name = plan.syntax === "yaml" ? "g.yaml" : "g.json";
    const pieces = piecesOf(plan, (id) => id in failing);
    const space = project(CASES, { [name]: undefined }, folder);
    const before = encode(pieces.map(([text]) => text).join(""), plan.encoding);
    writeFileSync(space.path(name), before);
    const wasGreen = (await space.run(answers)).conforms;

    expect((await space.update(answers, { pin, dropUnmatched: true })).conforms).toBe(true);
    const after = space.bytes(name);
    const text = decode(after, plan.encoding);
    if (wasGreen && !pin) expect(after).toEqual(before);
    expect(encode(text, plan.encoding).equals(after)).toBe(true);
    if (pieces.some(([piece]) => piece.includes("\n")))
      expect(new Set(text.match(/\r?\n/g))).toEqual(new Set([plan.lineBreak]));
    expect(text.endsWith("\n")).toBe(plan.endsWithBreak);
    const whole = plan.endsWithBreak ? text : text + plan.lineBreak;
    const comments = (each) => each.match(/# (?:beside|why|braces|one line|A\w+ .*)|\/\/ .*/g)?.sort();
    expect(comments(text)).toEqual(comments(decode(before, plan.encoding)));
    let at = 0;
    for (const [piece] of pieces.filter(([, stays]) => stays)) {
      at = whole.indexOf(piece, at);
      if (at === -1)
        expect.fail(`${JSON.stringify(piece)} is lost from\n${decode(before, plan.encoding)}\nin\n${text}`);
      at += piece.length;
    }

    expect((await space.run(answers)).conforms).toBe(true);
    await space.update(answers, { pin, dropUnmatched: true });
    expect(space.bytes(name).equals(after)).toBe(true);
  });
  await fc.assert(property, { seed: 11, numRuns: 100 });
});

test("an update that would remove an anchor in use is refused, with a way out", async () => {
  const text = `format: invigil/gaps@1
gaps:
  - { id: a, reason: &why Shared., cases: [plain] }
  - { id: b, reason: *why, cases: [g/1] }
`;
  const update = project(CASES, { "g.yaml": text }).update({ "g/1": -1 });
  await expect(update).rejects.toMatchObject({ hint: "Write the value out in place of *why, and try again." });
});
