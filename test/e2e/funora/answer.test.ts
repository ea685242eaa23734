import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { answer, PROTOCOL } from "../../../dist/funora.js";
import { workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { everyCase } from "./every-case.ts";
import { ask, OUR_SPEC, OURS } from "./participants.ts";

afterEach(() => vi.unstubAllEnvs());

async function expectAgreement(spec, count) {
  const cases = await everyCase(spec);
  vi.stubEnv("FUNORA_SPEC_DIR", spec);
  const answers = cases.map(answer);
  expect(answers).toStrictEqual(await ask(OURS, spec, cases));
  expect(answers.filter(({ outcome }) => outcome === "pass")).toHaveLength(count);
}

test("answer() agrees with the program on each of our vectors", () => expectAgreement(OUR_SPEC, 63));

describeWith(["corpora"], "answer() on Funora's vectors", () => {
  test("agrees with the program on each", () => expectAgreement(join(CORPORA, "funora"), 124));
});

test("answer() follows a changed file and a changed variable", () => {
  const FILE = "spec/conformance/canonical-form.vectors.json";
  const vectors = (input) => ({ runner_protocol: PROTOCOL, serialize: { accept: [{ input }] } });
  const [first, second] = [workspace({ [FILE]: vectors(1) }), workspace({ [FILE]: vectors(3) })];
  const answerIn = (folder) => {
    vi.stubEnv("FUNORA_SPEC_DIR", folder);
    return answer({ id: "a", kind: "serialize", vector: "serialize.accept[0]" });
  };
  expect(answerIn(first.folder)).toEqual({ id: "a", outcome: "pass", value: "1" });
  first.write(FILE, vectors(2));
  expect(answerIn(first.folder).value).toBe("2");
  expect(answerIn(second.folder).value).toBe("3");
  expect(answerIn(undefined)).toMatchObject({ outcome: "fail", detail: expect.stringContaining("is not set") });
});

test("a case with no id gets the placeholder of funora.conformance, and a null id stays null", async () => {
  const cases = [
    { id: undefined, kind: "capability_initial", capability: "orders.get" },
    { id: undefined, kind: "teleport" },
    { id: null, kind: "teleport" },
  ];
  const answers = cases.map(answer);
  expect(answers.map(({ id }) => id)).toEqual(["<без идентификатора>", "<без идентификатора>", null]);
  expect(await ask(OURS, OUR_SPEC, cases)).toEqual(answers);
});
