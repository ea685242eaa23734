import { groupBy } from "../../group-by.ts";
import { isObject } from "../../json/index.ts";
import type { Turn } from "../../judge/case.ts";
import type { Suite } from "../../suite/suite.ts";

/**
 * Returns a test of whether an input has the members that every case of its kind has, which an adapter takes for
 * granted. Where the kind has an input schema, that says which are required.
 */
export function memberKeeper({ cases, inputSchemas = {} }: Suite): (kind: string, opening: Turn) => boolean {
  const has = ({ input }: Turn, name: string): boolean => isObject(input) && Object.hasOwn(input, name);
  const kept = new Map<string, string[]>();
  for (const [kind, ofKind] of groupBy(cases, ({ kind }) => kind)) {
    const [{ input }] = ofKind;
    const names = isObject(input) && !Object.hasOwn(inputSchemas, kind) ? Object.keys(input) : [];
    kept.set(
      kind,
      names.filter((name) => ofKind.every((each) => has(each, name))),
    );
  }
  return (kind, opening) => kept.get(kind)?.every((name) => has(opening, name)) ?? true;
}
