import { relative, sep } from "node:path";
import { groupBy } from "../../group-by.ts";
import { type JsonObject, toJson } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import { normalizersOf } from "../../judge/normalizers/normalize.ts";
import { SUITE_FORMAT } from "../../suite/format.ts";
import type { Suite } from "../../suite/suite.ts";
import { clipped } from "../../text/visible.ts";
import { idFor } from "../inputs.ts";
import { withOracles } from "./difference.ts";
import type { Mutation } from "./mutate.ts";
import type { Mutant } from "./source.ts";

function describe({ source, start, from, to, replacement }: Mutant): string {
  const short = (code: string): string => clipped(code.replace(/\s+/g, " "), 60);
  return `${source.name}:${start.line}: ${short(source.text.slice(from, to))} → ${short(replacement)}`;
}

/** A suite with a case for each input that exposes a survivor. Its oracles are the original's answers. */
export function holesSuite(
  suite: Suite,
  { results, seed }: Mutation,
  settings: { readonly errorNames: boolean; readonly resources: string | undefined; readonly folder: string },
): JsonObject {
  const holes = results.flatMap(({ mutant, hole }) =>
    hole ? [{ ...hole, id: idFor(hole.testCase), description: describe(mutant) }] : [],
  );
  const cases = Array.from(
    groupBy(holes, ({ id }) => id),
    ([id, same]) => {
      const [{ testCase, original }] = same;
      const { kind, requires, timeout, compare, input, inputBase64, now, expect, turns } = withOracles(
        testCase,
        original,
        settings.errorNames,
      );
      const description = `Kills ${same.map((each) => each.description).join(" | ")}`;
      return {
        id,
        kind,
        description,
        requires,
        timeout,
        compare: seenFrom(settings.folder, compare),
        input,
        inputBase64,
        now,
        expect,
        turns,
      };
    },
  );
  const schemas = Object.entries(suite.inputSchemas ?? {}).filter(([name]) => cases.some(({ kind }) => kind === name));
  return toJson({
    format: SUITE_FORMAT,
    name: `${suite.name}-holes`,
    description: `Inputs that expose bugs which ${suite.name} misses (seed ${seed}). An oracle is only the subject's own answer.`,
    stdout: suite.wire.stdout,
    isolate: suite.isolate,
    resources: settings.resources,
    inputSchemas: schemas.length > 0 ? Object.fromEntries(schemas) : undefined,
    cases,
  }) as JsonObject;
}

/** A normalizer module's path is relative to the suite file that names it. */
function seenFrom(folder: string, compare: Case["compare"]): Case["compare"] {
  const files = normalizersOf(compare).map(({ file }) => file && relative(folder, file).replaceAll(sep, "/"));
  const normalize = compare?.normalize?.map((step, at) =>
    typeof step === "string" ? (files[at] ?? step) : { ...step, with: files[at] ?? step.with },
  );
  return normalize ? { ...compare, normalize } : compare;
}
