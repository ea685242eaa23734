import { InvigilError } from "../errors.ts";
import { sha256 } from "../json/digest.ts";
import { type Json, printJson } from "../json/index.ts";
import { type Case, exchangeOf, type Turn } from "../judge/case.ts";
import { type SelectOptions, selectInMemory } from "../select/select.ts";
import type { Suite } from "../suite/suite.ts";
import { textOf } from "../text/bytes.ts";

/** A turn's input. Bytes are decoded to text: as UTF-8 if they are valid, and as Latin-1 otherwise. */
export function inputOf({ input, inputBase64 }: Turn): Json | undefined {
  if (inputBase64 === undefined) return input;
  const bytes = Buffer.from(inputBase64, "base64");
  return textOf(bytes) ?? bytes.toString("latin1");
}

/** A copy of a turn with a new input and no oracle. The input is encoded as bytes if the old one was. */
export function withInput({ inputBase64, now }: Turn, input: Json | undefined): Turn {
  if (inputBase64 === undefined || typeof input !== "string") return { input, now };
  const encoding = textOf(Buffer.from(inputBase64, "base64")) === undefined ? "latin1" : "utf8";
  return { inputBase64: Buffer.from(input, encoding).toString("base64"), now };
}

/** A copy of a case with these turns, the opening first, and no oracles. */
export function withTurns({ id, kind, compare, requires, timeout }: Case, all: readonly Turn[]): Case {
  const [opening, ...turns] = all.map(({ input, inputBase64, now }) => ({ input, inputBase64, now }));
  return { id, kind, compare, requires, timeout, ...opening, turns: turns.length > 0 ? turns : undefined };
}

/** A key for a case's requests. Two cases have the same key exactly when a subject cannot tell them apart. */
export const questionOf = (testCase: Case): string => printJson(exchangeOf(testCase) as Json);

/** An id derived only from a case's requests. 48 bits are enough for 100,000 cases not to collide. */
export const idFor = (testCase: Case): string => `${testCase.kind}/${sha256(questionOf(testCase)).slice(0, 12)}`;

/** The selected cases that are not disabled. Throws if the suite sends references in place of inputs. */
export function casesToExamine(suite: Suite, options: SelectOptions): Case[] {
  const { name, byReference: hint } = suite;
  if (hint !== undefined)
    throw new InvigilError(`the inputs of the suite ${JSON.stringify(name)} cannot be examined or varied`, { hint });
  const cases = selectInMemory(suite, options).filter(({ disabled }) => disabled === undefined);
  if (cases.length === 0) throw new InvigilError("every selected case is disabled");
  return cases;
}
