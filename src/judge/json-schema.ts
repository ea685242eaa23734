import { Ajv, type AnySchema, type Options, type ValidateFunction } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { messageOf } from "../errors.ts";
import { equalityKey, jsonEqual } from "../json/compare.ts";
import { compareNumbers, isMultiple, isWhole } from "../json/numbers.ts";
import { parsePointer, valueAt } from "../json/pointer.ts";
import { printJson } from "../json/print.ts";
import { isArray, isNumber, isObject, type Json, type JsonNumber, type JsonObject } from "../json/value.ts";
import type { Mismatch } from "./oracles/kind.ts";

type AnyNumber = number | JsonNumber;

const ofNumbers =
  (holds: (value: AnyNumber, bound: AnyNumber) => boolean) =>
  (value: Json, bound: Json): boolean =>
    !isNumber(value) || holds(value, bound as AnyNumber);

/** Ajv works on doubles, and would let 9007199254740992 pass for …993. These keywords see the exact values instead. */
const EXACT: Readonly<Record<string, (value: Json, argument: Json) => boolean>> = {
  const: (value, wanted) => jsonEqual(value, wanted),
  enum: (value, choices) => (choices as Json[]).some((choice) => jsonEqual(value, choice)),
  uniqueItems: (value, on) =>
    !on || !isArray(value) || new Set(value.map((item) => equalityKey(item))).size === value.length,
  minimum: ofNumbers((value, bound) => compareNumbers(value, bound) >= 0),
  maximum: ofNumbers((value, bound) => compareNumbers(value, bound) <= 0),
  exclusiveMinimum: ofNumbers((value, bound) => compareNumbers(value, bound) > 0),
  exclusiveMaximum: ofNumbers((value, bound) => compareNumbers(value, bound) < 0),
  multipleOf: ofNumbers(isMultiple),
};

// A misspelt keyword would accept anything, so unknown ones are errors.
const OPTIONS: Options = {
  strict: false,
  strictSchema: true,
  allowMatchingProperties: true,
  validateFormats: false,
  ownProperties: true,
  addUsedSchema: false,
  logger: false,
};

const DIALECTS = { "2019-09": Ajv2019, "draft-07": Ajv, "2020-12": Ajv2020 };
type DialectName = keyof typeof DIALECTS;

/** JSON Schema over lossless values. */
export class SchemaChecker {
  private readonly compiled = new Map<string, ValidateFunction>();
  private readonly engines = new Map<DialectName, { readonly plain: Ajv; readonly exact: Ajv }>();
  private readonly originals = new WeakMap<object, JsonObject>();
  private current: Json = null;

  /** Why a schema cannot be used, if it can't. */
  schemaError(schema: Json): string | undefined {
    try {
      this.validatorFor(schema);
      return undefined;
    } catch (error) {
      return messageOf(error).replace("strict mode: ", "");
    }
  }

  violation(schema: Json, value: Json): Mismatch | undefined {
    const validate = this.validatorFor(schema);
    this.current = value;
    // The exact keywords read the original numbers, so Ajv only needs to know which are integers.
    if (validate(this.native(value, (number) => (isWhole(number) ? 0 : 0.5))) === true) return undefined;
    const error = validate.errors?.at(-1);
    const what = error && Object.hasOwn(EXACT, error.keyword) ? `must satisfy "${error.keyword}"` : error?.message;
    return { pointer: error?.instancePath || undefined, message: `The value ${what} (${error?.schemaPath}).` };
  }

  private validatorFor(schema: Json): ValidateFunction {
    const key = printJson(schema);
    let validate = this.compiled.get(key);
    if (validate === undefined) {
      const declared = String(valueAt(schema, ["$schema"]));
      const { plain, exact } = this.enginesFor(
        (Object.keys(DIALECTS) as DialectName[]).find((name) => declared.includes(name)) ?? "2020-12",
      );
      const native = this.native(
        schema,
        (number) => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, +number)),
        true,
      ) as AnySchema;
      if (valueAt(schema, ["$async"]) !== undefined) throw new Error('unknown keyword: "$async"');
      if (!plain.validateSchema(native)) throw new Error(plain.errorsText(plain.errors?.slice(0, 1), { dataVar: "#" }));
      validate = exact.compile(native) as ValidateFunction;
      this.compiled.set(key, validate);
    }
    return validate;
  }

  private enginesFor(name: DialectName): { readonly plain: Ajv; readonly exact: Ajv } {
    let engines = this.engines.get(name);
    if (engines === undefined) {
      const exact = new DIALECTS[name]({ ...OPTIONS, meta: false, validateSchema: false });
      if (name !== "draft-07") exact.addKeyword("$anchor");
      for (const [keyword, holds] of Object.entries(EXACT)) {
        const validate = (_: unknown, data: unknown, parent?: object, at?: { instancePath: string }): boolean => {
          // Under propertyNames the data is a name, which lies at no path.
          const value =
            typeof data === "string" ? data : valueAt(this.current, parsePointer(at?.instancePath ?? "") ?? []);
          return holds(value as Json, this.originals.get(parent as object)?.[keyword] as Json);
        };
        exact.removeKeyword(keyword).addKeyword({ keyword, validate, errors: false });
      }
      engines = { plain: new DIALECTS[name](OPTIONS), exact };
      this.engines.set(name, engines);
    }
    return engines;
  }

  private native(value: Json, numberFor: (number: AnyNumber) => number, isSchema = false): unknown {
    if (isNumber(value)) return numberFor(value);
    if (isArray(value)) return value.map((item) => this.native(item, numberFor, isSchema));
    if (!isObject(value)) return value;
    const copy = Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, this.native(item, numberFor, isSchema)]),
    );
    if (!isSchema) return copy;
    this.originals.set(copy, value);
    // Ajv ignores a property named `__proto__`, but not a pattern that matches it.
    const hidden = isObject(copy.properties) && Object.getOwnPropertyDescriptor(copy.properties, "__proto__");
    if (hidden) copy.patternProperties = { ...(copy.patternProperties as object), "^__proto__$": hidden.value };
    return copy;
  }
}
