import { expect, test } from "vitest";
import { shapeKeeper } from "../../../src/explore/vary/kept-shape.ts";

test("a variation keeps a setup together with its teardown, as some case has them", () => {
  const setup = { "invigil.setup": [{ choose: { unit: "ft" } }] };
  const teardown = { "invigil.teardown": [{ choose: { unit: "m" } }] };
  const cases = [{ n: 1 }, { n: 2, ...setup, ...teardown }].map((input) => ({ id: `k${input.n}`, kind: "k", input }));
  const keeps = (more) => shapeKeeper({ cases } as never)("k", { input: { n: 3, ...more } });
  const other = { "invigil.teardown": [{ choose: { unit: "x" } }] };
  expect([{}, { ...setup, ...teardown }, setup, { ...setup, ...other }].map(keeps)).toEqual([true, true, false, false]);
});
