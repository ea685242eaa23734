import { type CompareOptions, type Difference, firstDifference, firstOmission } from "../json/compare.ts";
import { printPointer } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import type { Answer } from "../subject/answer.ts";
import type { Oracle } from "./case.ts";

/** Why an answer is wrong. */
export interface Mismatch {
  readonly message?: string | undefined;
  /** A JSON Pointer to the part of the value that is wrong. */
  readonly pointer?: string | undefined;
  /** In a conversation, the turn that is wrong; 0 is the opening. */
  readonly turn?: number | undefined;
}

export interface OracleContext {
  /** The first way in which a value falls short of a JSON Schema. */
  violation(schema: Json, value: Json): Mismatch | undefined;
  /** The final answer of another case. */
  answerOf(id: string): Answer | undefined;
}

const WRONG: Mismatch = {};

const mismatchAt = (difference: Difference | undefined): Mismatch | undefined =>
  difference && (difference.path.length === 0 ? WRONG : { pointer: printPointer(difference.path) });

/** Undefined if the oracle holds. With no oracle, as at an opening, any value will do. */
export function mismatchOf(
  oracle: Oracle | undefined,
  answer: Answer,
  compare: CompareOptions | undefined,
  context: OracleContext,
): Mismatch | undefined {
  if (answer.type === "skip" || answer.type === "breakdown") return WRONG;
  if (oracle?.anyOf) {
    const holds = oracle.anyOf.some((choice) => mismatchOf(choice, answer, compare, context) === undefined);
    return holds ? undefined : WRONG;
  }
  if (oracle?.any === true) return undefined;
  if (answer.type === "refusal") {
    const wanted = oracle?.error;
    return wanted === true || (wanted !== undefined && wanted === answer.name) ? undefined : WRONG;
  }
  if (oracle === undefined) return undefined;
  if (oracle.valueBase64 !== undefined) return base64Of(answer) === oracle.valueBase64 ? undefined : WRONG;

  const target = oracle.sameAs ?? oracle.differsFrom;
  if (target !== undefined) {
    const other = context.answerOf(target);
    if (other?.type !== "value" && other?.type !== "bytes") return { message: "The other case gave no value." };
    const difference =
      other.type === "value" && answer.type === "value"
        ? mismatchAt(firstDifference(other.value, answer.value, compare))
        : base64Of(other) === base64Of(answer)
          ? undefined
          : WRONG;
    if (oracle.sameAs !== undefined) return difference;
    return difference ? undefined : { message: "Both cases gave the same value." };
  }

  if (answer.type === "bytes") return WRONG;
  if (oracle.value !== undefined) return mismatchAt(firstDifference(oracle.value, answer.value, compare));
  if (oracle.includes !== undefined) return mismatchAt(firstOmission(oracle.includes, answer.value, compare));
  if (oracle.schema !== undefined) return context.violation(oracle.schema, answer.value);
  return WRONG;
}

function base64Of(answer: Extract<Answer, { type: "value" | "bytes" }>): string | undefined {
  if (answer.type === "bytes") return answer.base64;
  const { value } = answer;
  return typeof value === "string" && value.isWellFormed() ? Buffer.from(value).toString("base64") : undefined;
}

/** Whether a reader can tell from the oracle alone what a subject that passed has answered. */
export function allowsOneAnswer(oracle: Oracle | undefined, compare: CompareOptions | undefined): boolean {
  if (oracle?.value === undefined) return typeof oracle?.error === "string" || oracle?.valueBase64 !== undefined;
  if (compare === undefined) return true;
  const { numbers, tolerance, unordered, ignore } = compare;
  return numbers !== "double" && tolerance === undefined && !unordered?.length && !ignore?.length;
}
