import { SETUP, STRICT, TEARDOWN } from "../../adapter/captured/conditions.ts";
import { groupBy } from "../../group-by.ts";
import { isObject, type Json, printJson } from "../../json/index.ts";
import type { Turn } from "../../judge/case.ts";
import type { Suite } from "../../suite/suite.ts";
import { callTests } from "../calls/captured.ts";

type Keeper = (kind: string, opening: Turn) => boolean;

/** `mutate` varies one suite's cases anew for each mutant. */
const keepers = new WeakMap<Suite, Keeper>();

/**
 * Returns a test of whether an input has what an adapter takes for granted: the members that every case of its kind has,
 * and for a captured call the types that the tests used. Where the kind has an input schema, that decides both.
 */
export function shapeKeeper(suite: Suite): Keeper {
  const keeper = keepers.get(suite) ?? makeKeeper(suite);
  keepers.set(suite, keeper);
  return keeper;
}

function makeKeeper(suite: Suite): Keeper {
  const { cases, inputSchemas = {} } = suite;
  const has = (input: Json | undefined, name: string): boolean => isObject(input) && Object.hasOwn(input, name);
  const tests = callTests(suite);
  for (const [kind, ofKind] of groupBy(cases, ({ kind }) => kind)) {
    const [{ input }] = ofKind;
    if (tests.has(kind) || !isObject(input) || Object.hasOwn(inputSchemas, kind)) continue;
    const kept = Object.keys(input).filter((name) => ofKind.every((each) => has(each.input, name)));
    tests.set(kind, (varied) => kept.every((name) => has(varied, name)));
  }
  // A teardown is known to undo only the setup that it came with, and any other would change the answers after it.
  const settings = new Set([undefined, ...cases.map(({ input }) => settingsIn(input))]);
  return (kind, { input = null }) => settings.has(settingsIn(input)) && (tests.get(kind)?.(input) ?? true);
}

function settingsIn(input: Json | undefined): string | undefined {
  const names = [SETUP, TEARDOWN, STRICT];
  if (!isObject(input) || !names.some((name) => name in input)) return undefined;
  return printJson(names.map((name) => input[name] ?? null));
}
