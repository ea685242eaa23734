import * as z from "zod/mini";
import { closed, optional, word } from "../documents/check.ts";
import { ORACLE_KINDS } from "../judge/oracle.ts";

/** Any value, as far as Zod goes: `checkPatterns` finds a pattern's mistakes, which depend on the rest of its case. */
export const patternFormat: z.ZodMiniType = z.unknown().check(z.meta({ id: "pattern" }));

type Shape = Readonly<Record<string, z.ZodMiniType>>;

/** A member for each kind of oracle. `oracle` is the schema of those inside another, and `widen` may admit more. */
export function oracleShape(
  oracle: () => z.ZodMiniType,
  widen = (argument: z.ZodMiniType): z.ZodMiniType => argument,
): Shape {
  const shared = { word, oracle: z.lazy(oracle), pattern: patternFormat };
  return Object.fromEntries(
    Array.from(ORACLE_KINDS, ([name, kind]) => [name, optional(widen(kind.schema(shared)), kind.help)]),
  );
}

/** A map with exactly one member of `oracles`, and any of `others`. */
export function oneOracleOf(oracles: Shape, others: Shape = {}): z.ZodMiniType<object> {
  return closed({ ...others, ...oracles }).check(
    z.refine<object>(
      (written) => Object.keys(written).filter((key) => Object.hasOwn(oracles, key)).length === 1,
      'must hold exactly one oracle, such as "value" or "error"',
    ),
  );
}

export const oracleFormat: z.ZodMiniType<object> = oneOracleOf(oracleShape(() => oracleFormat));
