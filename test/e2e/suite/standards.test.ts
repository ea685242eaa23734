import { expect, test } from "vitest";
import { parse } from "../../../src/documents/formats/yaml.ts";
import { printJson } from "../../../src/json/index.ts";
import { load } from "../../../src/suite/load.ts";
import { workspace } from "../../support/invigil.ts";
import { suiteOf } from "../../support/subjects.ts";

test.each([
  ["!!float 1", "1.0"],
  ['!!float "-007"', "-7.0"],
  ["!!float 123456789012345678901234567890", "123456789012345678901234567890.0"],
  ["!!float 1.50", "1.50"],
  ["[1, !!int 2]", "[1,2]"],
  ["! 12", '"12"'],
  ["{ ! 1: ! true, a: ! [1] }", '{"1":"true","a":[1]}'],
])("the YAML %s is the JSON %s", (text, json) => {
  const { value, warnings } = parse("a.yaml", text, {});
  expect([printJson(value), warnings]).toEqual([json, []]);
});

test.each(["!!float 0x1", "!!int 1.5", "!important"])("the YAML %s is refused", (text) => {
  expect(() => parse("a.yaml", text, {})).toThrow("not valid YAML");
});

test.each(["a: ! not this", "a: !"])("the YAML %j warns that it loses its exclamation mark", (text) => {
  expect(parse("a.yaml", text, {}).warnings).toEqual([expect.stringContaining("is a YAML tag")]);
});

const loadAt = (now) =>
  load(workspace({ "s.json": suiteOf([{ id: "a", now, expect: { any: true } }]) }).path("s.json"));

test.each([
  "2025-01-01T00:00:00+23:59",
  "2024-02-29t12:00:00.123456789z",
  "0000-01-01 00:00:00-00:00",
  "1990-12-31T23:59:60Z",
  "1990-12-31T15:59:60-08:00",
  "2015-07-01T05:29:60.5+05:30",
])("%s is a time, and reaches the case as it was written", async (now) => {
  expect((await loadAt(now)).cases.at(0).now).toBe(now);
});

test.each([
  "2025-01-01T00:00:00+99:99",
  "2025-01-01T00:00:00+24:00",
  "2025-01-01T00:00:00-00:60",
  "2025-02-29T00:00:00Z",
  "2025-01-01T12:00:60Z",
  "1990-12-30T23:59:60Z",
  "1990-12-31T23:59:60+01:00",
])("%s is not a time", (now) => expect(loadAt(now)).rejects.toThrow("must be an RFC 3339 time"));
