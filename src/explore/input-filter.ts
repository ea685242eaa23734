import { InvigilError } from "../errors.ts";
import { type Case, type Turn, turnsOf } from "../judge/case.ts";
import type { Suite } from "../suite/suite.ts";
import { inputOf } from "./inputs.ts";
import { shapeKeeper } from "./vary/kept-shape.ts";
import { inputSchemaOf } from "./vary/variations.ts";

/** Returns a test of whether a generated case is one that the suite's adapters are meant to take. */
export async function inputValidator(suite: Suite, cases: readonly Case[]): Promise<(testCase: Case) => boolean> {
  const [keepsShape, fitsSchema] = [shapeKeeper(suite), await schemaValidator(suite, cases)];
  return (testCase) => keepsShape(testCase.kind, testCase) && fitsSchema(testCase);
}

/**
 * Returns a test of whether a generated case satisfies its kind's input schema. Turns often have another shape than
 * openings, so they are checked only if one of the suite's own turns satisfies the schema.
 */
async function schemaValidator(suite: Suite, cases: readonly Case[]): Promise<(testCase: Case) => boolean> {
  const schemas = Object.entries(suite.inputSchemas ?? {});
  if (schemas.length === 0) return () => true;
  const { SchemaChecker } = await import("../judge/json-schema/checker.ts");
  const checker = new SchemaChecker();
  for (const [kind, schema] of schemas) {
    const error = suite.cases.some((testCase) => testCase.kind === kind)
      ? checker.schemaError(schema)
      : "no case has that kind";
    if (error !== undefined)
      throw new InvigilError(`the input schema of ${JSON.stringify(kind)} cannot be used: ${error}`);
  }
  const fits = (kind: string, turn: Turn): boolean => {
    const [schema, input] = [inputSchemaOf(suite, kind), inputOf(turn)];
    return schema === undefined || input === undefined || checker.violation(schema, input) === undefined;
  };
  const checksTurns = new Set<string>();
  for (const { kind, turns } of cases) if (turns?.some((turn) => fits(kind, turn))) checksTurns.add(kind);
  return (testCase) =>
    (checksTurns.has(testCase.kind) ? turnsOf(testCase) : [testCase]).every((turn) => fits(testCase.kind, turn));
}
