// Our own validator, since libraries work on doubles, where 9007199254740992 passes for …993, and can pass invalid values
// besides: Ajv 8.20 does on the official suite, and @hyperjump/json-schema 1.18 takes 1.00000001 for a multiple of 1.
import { messageOf } from "../../errors.ts";
import { isArray, isObject, type Json, printJson, printPointer } from "../../json/index.ts";
import { secondsFor, TOO_SLOW, withTimeLimit } from "../../text/time-limit.ts";
import type { Mismatch } from "../oracles/kind.ts";
import { BACKTRACKING } from "../patterns/regex.ts";
import { compileSchema } from "./compiler.ts";
import { METASCHEMA_URIS, SchemaError } from "./dialects.ts";
import type { SchemaCheck } from "./keyword.ts";
import type { Location } from "./resources.ts";

/** JSON Schema over lossless values. */
export class SchemaChecker {
  private readonly compiled = new Map<string, SchemaCheck>();

  /** Why a schema cannot be used, if it can't. */
  schemaError(schema: Json): string | undefined {
    try {
      this.checkFor(schema);
      return undefined;
    } catch (error) {
      if (error instanceof RangeError) return "it refers to itself without end, or is nested too deeply";
      if (error instanceof SchemaError) return error.message;
      throw error;
    }
  }

  /** A value that cannot be checked does not satisfy the schema. */
  violation(schema: Json, value: Json): Mismatch | undefined {
    try {
      const check = this.checkFor(schema);
      const earned = (): number => secondsFor(countValues(value), printJson(value).length);
      const violation = withTimeLimit(() => check(value, []), earned);
      if (violation === TOO_SLOW)
        return {
          message: `The value could not be checked in time, most likely because of a "pattern". ${BACKTRACKING}`,
        };
      if (violation === undefined) return undefined;
      const { path, message, schemaPath } = violation;
      return { pointer: printPointer(path) || undefined, message: `The value ${message} (${schemaPath}).` };
    } catch (error) {
      const cause =
        error instanceof RangeError
          ? "the schema refers to itself without end, or the value is too deep or too long for it"
          : messageOf(error);
      return { message: `The value could not be checked: ${cause}.` };
    }
  }

  private checkFor(schema: Json): SchemaCheck {
    const key = printJson(schema);
    let check = this.compiled.get(key);
    if (check === undefined) {
      check = compileSchema(schema, vet);
      this.compiled.set(key, check);
    }
    return check;
  }
}

function countValues(value: Json): number {
  const parts = isArray(value) ? value : isObject(value) ? Object.values(value) : [];
  return parts.reduce<number>((count, part) => count + countValues(part), 1);
}

const metaschemaChecks = new Map<string, SchemaCheck>();

function vet({ schema, at, resource }: Location): void {
  // The rest are parts of the metaschemas themselves.
  if (!at.startsWith("#")) return;
  const uri = METASCHEMA_URIS[resource.dialect];
  const check = metaschemaChecks.get(uri) ?? compileSchema({ $ref: uri }, () => {});
  metaschemaChecks.set(uri, check);
  const violation = check(schema, []);
  if (violation) throw new SchemaError(`${at}${printPointer(violation.path)} ${violation.message}`);
}
