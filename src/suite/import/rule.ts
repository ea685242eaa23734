import type { CompareOptions, JsonType } from "../../json/index.ts";
import type { LooseOracle } from "../../judge/oracle.ts";

type OneOrMore<T> = T | readonly T[];

/** A test of one field. */
export interface Test {
  readonly present?: boolean;
  readonly equals?: unknown;
  readonly type?: OneOrMore<JsonType>;
  readonly matches?: string;
  readonly not?: Condition;
}

/** A scalar stands for `{ equals: … }`. */
export type Condition = Test | string | number | boolean | null;

/** Conditions by field, such as `test.valid`. All must hold. */
export type Where = Readonly<Record<string, Condition>>;

/** `valueIn` is a list of values, any one of which is right. */
export type OracleRule = LooseOracle<{ readonly valueIn?: string | readonly unknown[] }>;

export type OracleChoice = OracleRule & { readonly where?: Where };

export type Labels = string | readonly (string | { readonly where: Where; readonly name: string })[];

/** Makes cases from existing data files. Text in it may hold bindings, such as `${test.name}`. */
export interface ImportRule {
  readonly files: OneOrMore<string>;
  readonly exclude?: OneOrMore<string>;
  readonly each?: string;
  readonly siblings?: Readonly<Record<string, string>>;
  readonly where?: Where;
  readonly id?: string;
  readonly kind?: string;
  readonly description?: string;
  readonly input?: unknown;
  readonly inputBase64?: string;
  readonly now?: string;
  readonly expect?: OneOrMore<OracleChoice>;
  readonly http?: string | { readonly replies?: unknown; readonly otherwise?: unknown; readonly requests?: unknown };
  readonly tags?: Labels;
  readonly requires?: Labels;
  readonly compare?: CompareOptions;
  readonly disabled?: string | { readonly where: Where; readonly reason: string };
}
