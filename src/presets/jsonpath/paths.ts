import * as z from "zod/mini";
import { type CaseDefinition, InvigilError, type SuiteContext } from "../../suite/module-api.ts";

const VALUES = z.array(z.unknown());
const PATHS = z.array(z.string());

const CTS = z.object({
  tests: z.array(
    z.object({
      name: z.string(),
      selector: z.string(),
      document: z.optional(z.unknown()),
      tags: z.optional(z.array(z.string())),
      invalid_selector: z.optional(z.boolean()),
      result: z.optional(VALUES),
      result_paths: z.optional(PATHS),
      results: z.optional(z.array(VALUES)),
      results_paths: z.optional(z.array(PATHS)),
    }),
  ),
});

type Test = z.infer<typeof CTS>["tests"][number];

/** An import rule cannot make these cases, since it cannot pair each of several results with its own paths. */
export async function readPathCases(context: SuiteContext): Promise<CaseDefinition[]> {
  const [file] = context.files("cts.json") as [string];
  const cts = await context.read(file);
  const cases = context.check(cts, CTS).tests.map((test, at): CaseDefinition => {
    const { name, selector, document, tags } = test;
    const expect = oracleOf(test);
    const place = (): ReturnType<typeof cts.at> => cts.at(["tests", at]);
    if (expect === undefined) {
      const hint = "Each result needs its paths, in result_paths or results_paths. The checkout may be too old.";
      throw new InvigilError(`"${name}" has no result with normalized paths`, { place: place(), hint });
    }
    return { id: name, tags, input: { selector, document }, expect, place };
  });
  return context.withUniqueIds(cases);
}

function oracleOf(test: Test): CaseDefinition["expect"] {
  const { invalid_selector, result, result_paths, results, results_paths } = test;
  if (invalid_selector) return { error: true };
  if (results === undefined) return result && result_paths && { value: { values: result, paths: result_paths } };
  if (results.length !== results_paths?.length) return undefined;
  return { anyOf: results.map((values, at) => ({ value: { values, paths: results_paths[at] } })) };
}
