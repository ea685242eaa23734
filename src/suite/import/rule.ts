import type { TableOptions } from "../../documents/document.ts";
import type { FormatName } from "../../documents/formats/table.ts";
import type { CompareOptions, JsonType } from "../../json/index.ts";
import type { LooseOracle } from "../../judge/oracle.ts";
import type { Script } from "../../judge/script.ts";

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

/** A name for every record, or for those that meet `where`. With `each`, it is one for each such item of the record. */
export type Label = string | { readonly each?: string; readonly where?: Where; readonly name: string };

export type Labels = OneOrMore<Label>;

/** How a file's text becomes data. The default is the format that its extension stands for. */
export interface Reading extends TableOptions {
  readonly as?: FormatName | undefined;
  /** Each match is a record of the named groups. */
  readonly regex?: string | undefined;
  /** A module, relative to the suite file, whose default export maps `(text, path)` to data. */
  readonly read?: string | undefined;
}

/** Makes cases from existing data files. Text in it may hold bindings, such as `${test.name}`. */
export interface ImportRule extends Reading, CaseRule {
  readonly files: OneOrMore<string>;
  readonly exclude?: OneOrMore<string> | undefined;
  readonly each?: string;
  readonly siblings?: Readonly<Record<string, string | (Reading & { readonly path: string })>>;
  /** Several cases of each record. What one of them leaves out is the rule's. */
  readonly cases?: readonly CaseRule[];
}

/** What a turn asks, and how its answer is judged. */
export interface TurnRule {
  readonly input?: unknown;
  readonly inputBase64?: string;
  readonly now?: string;
  readonly expect?: OneOrMore<OracleChoice>;
  readonly tolerate?: OneOrMore<OracleChoice>;
}

export interface TurnsRule extends TurnRule {
  /** Leads from a record to its steps, each of which becomes a turn. */
  readonly each: string;
}

/** How a record becomes a case. */
export interface CaseRule extends TurnRule {
  readonly where?: Where;
  readonly id?: string;
  /** What an id's suffix is a digest of. The default, `case`, covers the oracle too. */
  readonly idSuffix?: "case" | "input" | undefined;
  readonly kind?: string;
  readonly description?: string;
  readonly turns?: TurnsRule;
  readonly http?: string | { readonly [key in keyof Script]?: unknown };
  readonly folder?: boolean | string;
  readonly timeout?: number | string;
  readonly level?: Labels;
  readonly covers?: Labels;
  readonly tags?: Labels;
  readonly requires?: Labels;
  readonly compare?: CompareOptions;
  readonly disabled?: string | { readonly where: Where; readonly reason: string };
}
