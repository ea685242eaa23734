import type { ZodMiniType } from "zod/mini";
import { type CompareOptions, type Difference, type Json, printPointer } from "../../json/index.ts";
import type { Answer, Reply } from "../../subject/answer.ts";
import type { Oracle } from "../oracle.ts";
import type { MatchOptions, PatternFailure } from "../patterns/site.ts";
import type { Shape } from "../patterns/syntax.ts";
import type { Variables } from "../patterns/variables.ts";

/** Why an answer is wrong. */
export interface Mismatch {
  readonly message?: string | undefined;
  /** A JSON Pointer to the part of the value that is wrong. */
  readonly pointer?: string | undefined;
  /** In a conversation, the turn that is wrong; 0 is the opening. */
  readonly turn?: number | undefined;
}

export interface OracleContext {
  readonly compare: CompareOptions | undefined;
  readonly variables?: Variables | undefined;
  /** The value before it was normalized. */
  readonly raw?: Json | undefined;
  /** The final answer of a case that `references` names. */
  answerOf(id: string): Answer | undefined;
  mismatchOf(part: Oracle, reply: Reply): Mismatch | undefined;
}

/** The definition of one kind of oracle. `Argument` is what a suite writes after its name. */
export interface OracleKind<Argument, Accepted extends Reply["type"] = "value"> {
  /** What editors show for it. */
  readonly help: string;
  /** @internal The package's types do not depend on Zod's. */
  schema(shared: Readonly<Record<"word" | "oracle" | "pattern", ZodMiniType>>): ZodMiniType;
  /** Any other type of reply is a mismatch, and never reaches `test`. */
  readonly accepts: readonly Accepted[];
  /** What `compare.normalize` applies to: the argument too, or nothing, not even the reply. The default is the reply. */
  readonly normalizes?: "argument" | "nothing";
  /** Undefined if the oracle holds. */
  test(argument: Argument, reply: Extract<Reply, { type: Accepted }>, context: OracleContext): Mismatch | undefined;
  /** Completes "expected …". */
  describe(argument: Argument, describePart: (part: Oracle) => string): string;
  /** Called when a suite loads. Returns why the argument cannot be used, as the end of "the case …", if it can't. */
  prepare?(argument: Argument, suite: { readonly hasJudge: boolean }): Promise<string | undefined>;
  /** The ids of the cases whose answers it needs. */
  references?(argument: Argument): readonly string[];
  /** The oracles inside it. */
  parts?(argument: Argument): readonly Oracle[];
  /** If the argument is a pattern, the shape of what it is matched against. */
  patternOver?(argument: Argument): Shape | undefined;
  /** The parts of a reply that break that pattern, which are all that a report keeps of it. */
  failures?(pattern: Json, reply: Extract<Reply, { type: Accepted }>, options: MatchOptions): PatternFailure[];
  /** Replaces each `{{NAME}}` in an argument that is not a pattern. The default treats it as data. */
  fill?(argument: Argument, variables: Variables): Argument;
  /** Example replies that satisfy it, which `audit` tries. */
  examples?(argument: Argument): readonly Reply[];
  /** Whether only one answer passes. If not, a report keeps the answer of a case that passed. */
  allowsOneAnswer?(argument: Argument, compare: CompareOptions | undefined): boolean;
  /** The value that views diff a wrong one against. `other` is the referenced case's. */
  expectedValue?(argument: Argument, other: Json | undefined): Json | undefined;
  /** The same for bytes, in Base64. */
  expectedBase64?(argument: Argument, other: string | undefined): string | undefined;
}

export const WRONG: Mismatch = {};

export function mismatchAt(
  difference: (Pick<Difference, "path"> & Pick<Mismatch, "message">) | undefined,
): Mismatch | undefined {
  if (difference === undefined) return undefined;
  const { path, message } = difference;
  const where = path.length === 0 ? WRONG : { pointer: printPointer(path) };
  return message === undefined ? where : { ...where, message };
}

/** At a pattern's first failure, with the first reason that any has. */
export const mismatchIn = (failures: readonly PatternFailure[] = []): Mismatch | undefined =>
  mismatchAt(failures[0] && { path: failures[0].path, message: failures.find(({ message }) => message)?.message });
