import { InvigilError } from "../../errors.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import type { Suite } from "../../suite/suite.ts";
import { inputOf } from "../inputs.ts";
import { inputSchemaOf } from "../vary/variations.ts";

/**
 * Whether a made-up case keeps within its kind's input schema. Turns often have another shape than openings, so they
 * are held to the schema only if one of the suite's own turns satisfies it.
 */
export async function inputValidator(suite: Suite, cases: readonly Case[]): Promise<(testCase: Case) => boolean> {
  const schemas = Object.entries(suite.inputSchemas ?? {});
  if (schemas.length === 0) return () => true;
  const { SchemaChecker } = await import("../../judge/json-schema.ts");
  const checker = new SchemaChecker();
  for (const [kind, schema] of schemas) {
    const flaw = suite.cases.some((testCase) => testCase.kind === kind)
      ? checker.flawIn(schema)
      : "no case has that kind";
    if (flaw !== undefined)
      throw new InvigilError(`the input schema of ${JSON.stringify(kind)} cannot be used: ${flaw}`);
  }
  const fits = (kind: string, turn: Turn): boolean => {
    const [schema, input] = [inputSchemaOf(suite, kind), inputOf(turn)];
    return schema === undefined || input === undefined || checker.violation(schema, input) === undefined;
  };
  const heldInTurns = new Set<string>();
  for (const { kind, turns } of cases) if (turns?.some((turn) => fits(kind, turn))) heldInTurns.add(kind);
  return (testCase) =>
    (heldInTurns.has(testCase.kind) ? turnsOf(testCase) : [testCase]).every((turn) => fits(testCase.kind, turn));
}
