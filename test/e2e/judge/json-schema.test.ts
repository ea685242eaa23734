import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseJson } from "../../../src/json/parse.ts";
import { SchemaChecker } from "../../../src/judge/json-schema/checker.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema";
const checker = new SchemaChecker();

describeWith(["corpora"], "the official suite's required cases", () => {
  test.each([
    ["draft2020-12", {}, 1250, 49],
    ["draft7", { $schema: DRAFT_7 }, 904, 23],
  ])("of %s get their verdict, unless the schema needs another document", (draft, declaration, right, refused) => {
    const folder = join(CORPORA, "json-schema/tests", draft);
    const found = { right: 0, refused: 0, wrong: [] };
    for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
      for (const group of parseJson(readFileSync(join(folder, file), "utf8"))) {
        const schema = typeof group.schema === "boolean" ? group.schema : { ...declaration, ...group.schema };
        const error = checker.schemaError(schema);
        if (error !== undefined) expect(error).toMatch(/leads out of the schema|unknown "\$schema"/);
        for (const { description, data, valid } of group.tests) {
          if (error !== undefined) found.refused++;
          else if (verdictOf(schema, data) === valid) found.right++;
          else found.wrong.push(`${file}: ${group.description}: ${description}`);
        }
      }
    }
    expect(found).toEqual({ right, refused, wrong: [] });
  });
});

/** A value that could not be checked fails, which must not be taken for the right verdict on an invalid one. */
function verdictOf(schema, value) {
  const violation = checker.violation(schema, value);
  return violation?.message.includes("could not be checked") ? violation.message : violation === undefined;
}

const TREE = { $id: "tree", $recursiveAnchor: true, properties: { kids: { items: { $recursiveRef: "#" } } } };

test.each([
  [{ multipleOf: 1 }, "1e400", "1.00000001"],
  [{ multipleOf: 1e-8 }, "0.00000002", "0.000000015"],
  [{ enum: [9007199254740992] }, "9007199254740992.0", "9007199254740993"],
  [{ exclusiveMinimum: 0 }, "1e-400", "-0"],
  [{ patternProperties: { "^a": true }, unevaluatedProperties: false }, '{"a":1}', '{"toString":1}'],
  [{ anyOf: [{ properties: { a: true } }], unevaluatedProperties: false }, '{"a":1}', '{"constructor":1}'],
  [{ contains: { type: "string" }, unevaluatedItems: false }, '["a"]', '[1,"a"]'],
  [{ $defs: { f: false }, properties: { a: { $dynamicRef: "#/$defs/f" } } }, "{}", '{"a":1}'],
  [{ required: [""] }, '{"":1}', "{}"],
  [{ type: "string", nullable: true }, '"a"', "null"],
  [{ $schema: DRAFT_7, dependencies: { ["__proto__"]: ["a"] } }, "{}", '{"__proto__":1}'],
  [{ $schema: DRAFT_2019, items: [{ type: "string" }], additionalItems: false }, '["a"]', '["a",1]'],
  [{ $schema: DRAFT_2019, allOf: [{ items: [true] }], unevaluatedItems: false }, "[1]", "[1,2]"],
  [
    { $schema: DRAFT_2019, $recursiveAnchor: true, $ref: "tree", unevaluatedProperties: false, $defs: { TREE } },
    '{"kids":[{"kids":[]}]}',
    '{"kids":[{"kdis":[]}]}',
  ],
  // Not quite as the drafts have it, but common.
  [{ definitions: { a: { type: "string" } }, $ref: "#/definitions/a" }, '"a"', "1"],
  [{ $schema: DRAFT_7, $defs: { a: { type: "string" } }, $ref: "#/$defs/a" }, '"a"', "1"],
  [{ $defs: { "a b": { type: "string" } }, $ref: "#/$defs/a b" }, '"a"', "1"],
  [{ $defs: { group: { a: { type: "string" } } }, $ref: "#/$defs/group/a" }, '"a"', "1"],
  [{ $id: "a.json", $defs: { a: { type: "string" } }, $ref: "a.json#/$defs/a" }, '"a"', "1"],
  [{ dependencies: { a: ["b"] } }, '{"a":1,"b":1}', '{"a":1}'],
])("%j accepts %s and rejects %s", (schema, valid, invalid) => {
  expect(checker.schemaError(schema)).toBeUndefined();
  expect([valid, invalid].map((text) => verdictOf(schema, parseJson(text)))).toEqual([true, false]);
});

test.each([
  [{ items: { requird: ["a"] } }, 'unknown keyword: "requird" at #/items. Did you mean "required"?'],
  [{ $schema: DRAFT_7, prefixItems: [true] }, "It is not part of draft-07"],
  [{ $ref: "other.json" }, "leads out of the schema"],
  [{ $schema: "http://json-schema.org/draft-04/schema#" }, 'unknown "$schema"'],
  [{ minimum: "1" }, "#/minimum must be number"],
  [{ pattern: "(" }, "Invalid regular expression"],
  [{ $ref: "#/$defs/a" }, "leads nowhere"],
  [{ $ref: "#" }, "refers to itself without end"],
  [{ properties: { a: { $ref: "#/properties/a" } } }, "refers to itself without end"],
  [{ $defs: { a: { $anchor: "x" }, b: { $anchor: "x", type: "null" } } }, "have the same $id or anchor"],
])("%j is refused: %s", (schema, cause) => {
  expect(checker.schemaError(schema)).toContain(cause);
});

test("a violation names the part of the value and the keyword", () => {
  expect(checker.violation({ properties: { a: { items: { type: "string" } } } }, { a: ["x", 1] })).toEqual({
    pointer: "/a/1",
    message: "The value must be string (#/properties/a/items/type).",
  });
});

test("a value that cannot be checked fails, even under a not", () => {
  const schema = { not: { anyOf: [{ type: "null" }, { $ref: "#/not" }] } };
  expect(checker.schemaError(schema)).toBeUndefined();
  expect(checker.violation(schema, "a")?.message).toContain("could not be checked");
});
