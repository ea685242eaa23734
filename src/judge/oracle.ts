import { type CompareOptions, type Json, type JsonObject, printJson } from "../json/index.ts";
import { type Answer, isReply, isValue, type Reply } from "../subject/answer.ts";
import { describeFailure, type NormalizeFailure, normalize, normalizedOrRaw } from "./normalizers/normalize.ts";
import { type Mismatch, mismatchAt, type OracleContext, type OracleKind, WRONG } from "./oracles/kind.ts";
import * as table from "./oracles/table.ts";
import { literalsIn } from "./patterns/literals.ts";
import type { MatchOptions, PatternFailure } from "./patterns/site.ts";
import type { Variables } from "./patterns/variables.ts";

type Table = typeof table;
type AnyKind = OracleKind<unknown, Reply["type"]>;

/** What makes an answer right. Exactly one member is present. */
export type Oracle = { readonly [Name in keyof Table]?: Parameters<Table[Name]["test"]>[0] };

/** An oracle as a program writes it, with any data in place of JSON. `Extra` are further members, at every level. */
export type LooseOracle<Extra = unknown> = Extra & {
  readonly [Name in keyof Table]?: Json extends Oracle[Name]
    ? unknown
    : readonly Oracle[] extends Oracle[Name]
      ? readonly LooseOracle<Extra>[]
      : JsonObject extends Oracle[Name]
        ? Exclude<Oracle[Name], JsonObject> | object
        : Oracle[Name];
};

export const ORACLE_KINDS: ReadonlyMap<string, AnyKind> = new Map(Object.entries(table) as [string, AnyKind][]);

/** The kind is undefined for no oracle, and for one that a later release wrote into a report. */
export function kindOf(oracle: Oracle | undefined): readonly [kind?: AnyKind, argument?: unknown] {
  for (const name in oracle) {
    const argument = oracle[name as keyof Oracle];
    if (argument !== undefined) return [ORACLE_KINDS.get(name), argument];
  }
  return [];
}

/** Undefined if the oracle holds. With no oracle, as at an opening, any value will do. */
export function mismatchOf(
  oracle: Oracle | undefined,
  answer: Answer,
  compare: CompareOptions | undefined,
  answerOf: OracleContext["answerOf"] = () => undefined,
  variables?: Variables,
): Mismatch | undefined {
  if (oracle === undefined) return isValue(answer) ? undefined : WRONG;
  const [kind, argument] = kindOf(oracle);
  if (!isReply(answer) || !kind?.accepts.includes(answer.type)) return WRONG;
  const context: OracleContext = {
    compare,
    variables,
    answerOf,
    mismatchOf: (part, reply) => mismatchOf(part, reply, compare, answerOf, variables),
  };
  const reply = kind.patternOver?.(argument) ? asPatternsSee(answer) : answer;
  if (!compare?.normalize || reply.type !== "value" || kind.normalizes === "nothing")
    return kind.test(argument, reply, context);
  const mismatch = normalizedMismatch(kind, argument, reply, context);
  return mismatch && (unusableExpected(kind, argument, context) ?? mismatch);
}

/** A normalizer's failure on what the case expects, which no answer could make up for. */
function unusableExpected(
  kind: AnyKind,
  argument: unknown,
  { compare, variables }: OracleContext,
): Mismatch | undefined {
  const data = argument as Json;
  const literals = kind.patternOver?.(argument) ? literalsIn(data, variables !== undefined) : [];
  for (const expected of kind.normalizes === "argument" ? [{ data, path: [] }] : literals) {
    const { failure } = normalize(expected.data, compare, expected.path);
    if (failure === undefined) continue;
    const step = "To compare the text as it is, give the case normalize: [].";
    return { ...mismatchAt(failure), message: `The ${describeFailure(failure, "the expected value")}. ${step}` };
  }
  return undefined;
}

const asPatternsSee = (reply: Reply): Reply =>
  reply.type === "value" && reply.forPatterns !== undefined ? { ...reply, value: reply.forPatterns } : reply;

function normalizedMismatch(
  kind: AnyKind,
  argument: unknown,
  answer: Extract<Answer, { type: "value" }>,
  context: OracleContext,
): Mismatch | undefined {
  const { compare } = context;
  const raw = answer.value;
  const failed = (failure: NormalizeFailure, what: string): Mismatch => ({
    ...mismatchAt(failure),
    message: `The ${describeFailure(failure, what)}`,
  });
  const actual = normalize(raw, compare);
  if (actual.failure) return failed(actual.failure, "the answer");
  const expected = kind.normalizes === "argument" ? normalize(argument as Json, compare) : undefined;
  if (expected?.failure) return WRONG;
  const others = new Map<string, Answer>();
  for (const id of kind.references?.(argument) ?? []) {
    const other = context.answerOf(id);
    if (other?.type !== "value") continue;
    const normalized = normalize(other.value, compare);
    if (normalized.failure) return failed(normalized.failure, "the other case's answer");
    others.set(id, { type: "value", value: normalized.value });
  }
  const answerOf = (id: string): Answer | undefined => others.get(id) ?? context.answerOf(id);
  return kind.test(
    expected ? expected.value : argument,
    { ...answer, value: actual.value },
    { ...context, raw, answerOf },
  );
}

/** An oracle with its expected values as they are compared. */
export function normalizedOracle(oracle: Oracle, compare: CompareOptions | undefined): Oracle {
  const [kind, argument] = kindOf(oracle);
  const name = Object.keys(oracle)[0] as string;
  if (kind?.parts) return { [name]: kind.parts(argument).map((part) => normalizedOracle(part, compare)) };
  return kind?.normalizes === "argument" ? { [name]: normalizedOrRaw(argument as Json, compare) } : oracle;
}

/** An oracle and, after it, all those inside it. */
export function withParts(oracle: Oracle | undefined): Oracle[] {
  const [kind, argument] = kindOf(oracle);
  if (!oracle) return [];
  return kind?.parts ? [oracle, ...kind.parts(argument).flatMap(withParts)] : [oracle];
}

function patternParts(oracle: Oracle | undefined): (readonly [AnyKind, Json])[] {
  const [kind, argument] = kindOf(oracle);
  if (kind?.parts) return kind.parts(argument).flatMap(patternParts);
  return kind?.patternOver?.(argument) === undefined ? [] : [[kind, argument as Json]];
}

/** The patterns of an oracle, and of those inside it. */
export const patternsIn = (oracle: Oracle | undefined): Json[] => patternParts(oracle).map(([, pattern]) => pattern);

/** The parts of an answer that break an oracle's patterns. Undefined if no pattern is for that type of answer. */
export function partFailures(
  oracle: Oracle | undefined,
  answer: Answer,
  options: MatchOptions,
): PatternFailure[] | undefined {
  // Bytes have no parts.
  if (!isReply(answer) || answer.type === "bytes") return undefined;
  const judging = patternParts(oracle).filter(([kind]) => kind.accepts.includes(answer.type));
  if (judging.length === 0) return undefined;
  const failuresIn = (reply: Reply, raw?: Json): PatternFailure[] =>
    judging.flatMap(([kind, pattern]) => kind.failures?.(pattern, reply, { ...options, raw }) ?? []);
  const seen = asPatternsSee(answer);
  if (seen.type !== "value" || !options.compare?.normalize) return failuresIn(seen);
  const { value, failure } = normalize(seen.value, options.compare);
  return failure ? [] : failuresIn({ ...seen, value }, seen.value);
}

export function describeOracle(oracle: Oracle | undefined): string {
  const [kind, argument] = kindOf(oracle);
  return oracle ? (kind?.describe(argument, describeOracle) ?? printJson(oracle)) : "any value";
}

/** The cases that this oracle itself names, without those that its parts name. */
export function referencesIn(oracle: Oracle | undefined): readonly string[] {
  const [kind, argument] = kindOf(oracle);
  return kind?.references?.(argument) ?? [];
}

/** Whether the oracle accepts only one answer, so that a report need not store the answer of a pass. */
export function allowsOneAnswer(oracle: Oracle | undefined, compare: CompareOptions | undefined): boolean {
  const [kind, argument] = kindOf(oracle);
  return kind?.allowsOneAnswer?.(argument, compare) ?? false;
}
