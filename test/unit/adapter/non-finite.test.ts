import { expect, test } from "vitest";
import { loadSuite } from "../../../dist/index.js";
import { Refusal } from "../../../src/adapter/handler.ts";
import { responder } from "../../../src/adapter/respond.ts";

const ODD = [Number.NaN, { up: Infinity, down: -Infinity }, 1.5];
const SPELT = ["NaN", { up: "Infinity", down: "-Infinity" }, 1.5];

const kinds = {
  give: () => ODD,
  refuse: () => {
    throw new Refusal("Odd", "", ODD);
  },
};
const ask = async (kind, nonFinite) =>
  JSON.parse(await responder({ name: "odd", kinds, nonFinite }, undefined)({ id: 1, kind }));

test("sends NaN and the infinities as strings when asked to, in a value and in a refusal's data", async () => {
  expect((await ask("give", "strings")).value).toEqual(SPELT);
  expect((await ask("refuse", "strings")).error.data).toEqual(SPELT);
});

test.each([undefined, "fault"])("with nonFinite: %s they are a fault", async (nonFinite) => {
  expect((await ask("give", nonFinite)).fault).toContain("JSON cannot hold NaN (at /0)");
});

test("check() takes the option too", async () => {
  const suite = await loadSuite({ name: "odd", kind: "give", cases: () => [{ id: "a", expect: { value: SPELT } }] });
  const check = (options) => suite.check(suite.cases[0], kinds.give, options);
  expect((await check({ nonFinite: "strings" })).verdict).toBe("pass");
  await expect(check({})).rejects.toThrow("JSON cannot hold NaN");
  await expect(check({ nonFinite: true })).rejects.toThrow('nonFinite must be "fault" or "strings"');
});
