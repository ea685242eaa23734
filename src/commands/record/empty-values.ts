import type { Answers } from "../../explore/answers.ts";
import { groupBy } from "../../group-by.ts";
import { isArray, isObject, type Json } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import { isValue } from "../../subject/answer.ts";

/** Whether a value is `{}`, or lists of nothing else. */
const isEmpty = (value: Json): boolean =>
  isArray(value) ? value.every(isEmpty) : isObject(value) && Object.keys(value).length === 0;

const hasObject = (value: Json): boolean => (isArray(value) ? value.some(hasObject) : isObject(value));

/**
 * Warns of the recorded kinds whose every value is empty. An object that hides its state is sent as `{}`, and any
 * other such object passes that oracle. A conversation's opening often has nothing to give, so all turns count together.
 */
export function emptyValueWarnings(
  written: readonly { readonly testCase: Case }[],
  cases: readonly Case[],
  answers: ReadonlyMap<string, Answers>,
): string[] {
  const recorded = new Set(written.map(({ testCase }) => testCase.kind));
  // A case with a script is judged by its requests too.
  const judged = cases.filter(({ kind, http }) => recorded.has(kind) && http === undefined);
  const kinds = [...groupBy(judged, ({ kind }) => kind)].flatMap(([kind, ofKind]) => {
    const given = ofKind.flatMap(({ id }) => answers.get(id)?.filter(isValue) ?? []);
    const values = given.map((answer) => (answer.type === "value" ? answer.value : answer.base64));
    return isEmpty(values) && hasObject(values) ? JSON.stringify(kind) : [];
  });
  if (kinds.length === 0) return [];
  return [
    `The values of ${kinds.join(", ")} hold nothing but {}, so a wrong result would pass too. ` +
      "If they are objects that hide their state, have the adapter return that state.",
  ];
}
