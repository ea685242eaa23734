// YAML's 01 is read as text. Where an oracle can take only a number, it is one.
import { paddedNumber } from "../documents/padded.ts";
import { isArray, isObject, type Json, valueAt } from "../json/index.ts";

interface Keys {
  readonly numbers: RegExp;
  /** Those that hold a value, in which no member is special. */
  readonly values: RegExp;
}

const OF_PATTERN: Keys = { numbers: /^\$(?:min|max|length)$/, values: /^\$equals$/ };
const OF_SCHEMA: Keys = {
  numbers: /^(?:(?:m|exclusiveM)(?:in|ax)imum|multipleOf|(?:min|max)(?:Length|Items|Properties|Contains))$/,
  values: /^(?:const|enum|default|examples)$/,
};

/** Changes a case in place. */
export function readPaddedNumbers(testCase: Json): void {
  for (const turn of [testCase, ...itemsOf(valueAt(testCase, ["turns"]))])
    for (const key of ["expect", "tolerate"]) inOracle(valueAt(turn, [key]));
  under(OF_PATTERN, valueAt(testCase, ["http", "requests"]));
}

/** Changes a suite's `inputSchemas` in place. */
export function readPaddedSchemas(schemas: Json | undefined): void {
  if (isObject(schemas)) for (const schema of Object.values(schemas)) under(OF_SCHEMA, schema);
}

const itemsOf = (list: Json | undefined): readonly Json[] => (isArray(list) ? list : []);

function inOracle(oracle: Json | undefined): void {
  if (!isObject(oracle)) return;
  under(OF_PATTERN, oracle.matches);
  under(OF_PATTERN, oracle.error);
  under(OF_SCHEMA, oracle.schema);
  for (const part of itemsOf(oracle.allOf ?? oracle.anyOf)) inOracle(part);
}

/** `isNumeric` holds for all that is below a key for a number, as in `$length: { $anyOf: [01, 02] }`. */
function under(keys: Keys, holder: Json | undefined, isNumeric = false): void {
  if (!isObject(holder) && !isArray(holder)) return;
  for (const [key, part] of Object.entries(holder)) {
    const wantsNumber = isNumeric || (keys.numbers.test(key) && !(keys === OF_SCHEMA && isObject(part)));
    const number = wantsNumber ? paddedNumber(part) : undefined;
    if (number !== undefined) (holder as Record<string, Json>)[key] = number;
    else if (wantsNumber || !keys.values.test(key)) under(keys, part, wantsNumber);
  }
}
