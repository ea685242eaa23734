import type { Document, StandardSchema } from "../documents/document.ts";
import type { Path } from "../json/index.ts";
import type { Case, Turn } from "../judge/case.ts";
import type { LooseOracle } from "../judge/oracle.ts";
import type { ComputeReply, Script, ScriptedReply } from "../judge/script.ts";
import type { Dialect } from "../subject/subject.ts";
import type { ImportRule, Reading } from "./import/rule.ts";
import type { RequirementsDefinition } from "./requirements/definition.ts";
import type { Hooks, MissingPart, Settings } from "./suite.ts";

export interface TurnDefinition extends Omit<Turn, "input" | "expect" | "tolerate"> {
  /** A `Uint8Array` travels as bytes. */
  readonly input?: unknown;
  /** Inputs and oracles may hold any data that JSON can, bigints included. */
  readonly expect?: LooseOracle | undefined;
  readonly tolerate?: LooseOracle | undefined;
}

type ReplyDefinition = Omit<ScriptedReply, "json" | "when"> & { readonly json?: unknown; readonly when?: unknown };

interface ScriptDefinition extends Pick<Script, "quiet" | "tls" | "otherTls"> {
  readonly replies?: readonly ReplyDefinition[] | undefined;
  readonly otherwise?: Omit<ReplyDefinition, "when" | "times"> | undefined;
  readonly requests?: unknown;
}

export interface CaseDefinition
  extends Omit<TurnDefinition, "restart">,
    Omit<Case, keyof Turn | "kind" | "turns" | "data" | "http"> {
  readonly kind?: string | undefined;
  readonly turns?: readonly TurnDefinition[] | undefined;
  readonly data?: unknown;
  readonly http?: ScriptDefinition | undefined;
}

export interface SuiteContext {
  /** Prints a warning. The run continues. */
  warn(message: string): void;
  /** Says which data gave no case. Reports store the message, so a path in it must be relative to the root. */
  leftOut(message: string): void;
  /** Says that a part of the suite is not there. A run is then refused, unless its selection leaves that part out. */
  missing(part: MissingPart): void;
  /** The paths under the root that these globs match, in code point order. Each glob must match. */
  files(globs: ImportRule["files"], options?: Pick<ImportRule, "exclude">): string[];
  /**
   * Reads data losslessly, as an import rule does, within the user's limits. The path is relative to the root.
   * `strict` takes only RFC 8259 JSON, whatever the extension.
   */
  read(path: string, options?: Reading & { readonly strict?: boolean | undefined }): Promise<Document>;
  /** Reads a file's text, without its byte-order mark. The path is relative to the root. */
  text(path: string): string;
  /** The cases, with a suffix on each id that several of them have, as imported cases get. */
  withUniqueIds(cases: Iterable<CaseDefinition>, options?: Pick<ImportRule, "idSuffix">): CaseDefinition[];
  /** The part of a document at `path`, once it fits a Standard Schema (Zod's, say). If not, an error at its line. */
  check<Output>(document: Document, schema: StandardSchema<Output>, path?: Path): Output;
  /** Reads a file's bytes, within the user's limit. The path is relative to the root. */
  bytes(path: string): Uint8Array;
}

type Cases = Iterable<CaseDefinition> | AsyncIterable<CaseDefinition>;

export interface SuiteDefinition extends Settings, Omit<Hooks, "reply">, RequirementsDefinition {
  /** The reply to a request that reached a case's server, or undefined to leave it to the script. */
  reply?(...given: Parameters<ComputeReply>): Omit<ReplyDefinition, "when" | "times" | "early"> | undefined;
  /** `root` is an absolute path. */
  cases?(root: string, context: SuiteContext): Cases | Promise<Cases>;
  /** Rules that make further cases of the files under the root, as in a suite file. */
  readonly import?: readonly ImportRule[] | undefined;
  /** The suite's own protocol, in place of Invigil's. Called after `cases`. */
  dialect?(root: string, context: SuiteContext): Dialect | Promise<Dialect>;
}

/** Gives a suite module's default export its type. */
export const defineSuite = (definition: SuiteDefinition): SuiteDefinition => definition;
