import { groupBy } from "../../group-by.ts";
import { isObject, type JsonObject } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import type { Suite } from "../../suite/suite.ts";
import { hasWellFormedTags } from "./tags.ts";
import { CallTypes, type TypeTest } from "./types.ts";

const areCalls = (cases: readonly Case[]): boolean => cases.every(({ input, turns }) => isObject(input) && !turns);

/** A test that expects an error may pass a wrong type on purpose. */
function acceptedInputs(cases: readonly Case[]): JsonObject[] {
  const accepted = cases.filter(({ expect }) => expect?.error === undefined);
  return (accepted.length > 0 ? accepted : cases).map(({ input }) => input as JsonObject);
}

/** For each kind whose cases are captured calls, a test of an input. A kind's schema takes the place of the calls' types. */
export function callTests({ cases, capturedCalls, inputSchemas = {} }: Suite): Map<string, TypeTest> {
  if (!capturedCalls) return new Map();
  const kinds = Array.from(groupBy(cases, ({ kind }) => kind))
    .filter(([, ofKind]) => areCalls(ofKind))
    .map(([kind, ofKind]) => [kind, acceptedInputs(ofKind)] as const);
  const types = new CallTypes(kinds.flatMap(([, inputs]) => inputs));
  return new Map(
    kinds.map(([kind, inputs]) => {
      const hasTypes = Object.hasOwn(inputSchemas, kind) ? () => true : types.likeArguments(inputs);
      return [kind, (input) => hasTypes(input) && hasWellFormedTags(input)];
    }),
  );
}
