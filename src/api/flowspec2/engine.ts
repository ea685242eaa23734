import type { JsonObject } from "../../json/index.ts";
import type { Compilation, DiagnosticOracle } from "../../presets/flowspec2/ctk-case.ts";

/**
 * An implementation of flowspec/2 in this process. Any method may be async, and each call gets its own copy of its
 * arguments. A method that throws fails its case, with the error's name and message in the report.
 *
 * The CTK tells the float `1.0` from the integer `1`. A number that JavaScript would print otherwise than Python
 * (`1.0`, `1e-05`, `9007199254740993`) arrives as a `JsonNumber`, and may be returned as it is. To return a whole
 * float of your own, write `new JsonNumber("2.0")`. A `bigint` is returned as an integer.
 */
export interface Engine {
  /** The identifier of the engine's tools and subflows, such as `flowspec2/reference@2`. The report names it. */
  readonly profile: string;
  /** Validates and compiles a flow, as `check_flow` does. A defective flow gets diagnostics, not an exception. */
  check(flow: JsonObject): CheckReport | Promise<CheckReport>;
  /** As `build_flow_ir`. Called only if `check` gave `succeeded`. */
  buildIr(flow: JsonObject): FlowIr | Promise<FlowIr>;
  /**
   * Makes a new runtime, whose clock always reads `now`, and a new state for `user`. Called after `buildIr`, and
   * only for a case that has turns.
   */
  start(flow: JsonObject, session: { readonly user: string; readonly now: Date }): Conversation | Promise<Conversation>;
}

/** One user's run through one flow. It keeps the state from turn to turn. */
export interface Conversation {
  /** Takes one turn, as `FlowRuntime.execute` does. Not called again once it has thrown. */
  execute(payload: JsonObject): Trace | Promise<Trace>;
}

export interface CheckReport {
  /** True exactly when no diagnostic has the severity `error`. */
  readonly valid: boolean;
  readonly compilation: Compilation;
  /** Their order is judged. */
  readonly diagnostics: readonly Diagnostic[];
}

/** `code`, `severity` and `path` are judged. The rest is only copied into the report. */
export interface Diagnostic extends DiagnosticOracle {
  readonly message: string;
  readonly related_locations?: readonly { readonly path: string; readonly message?: string | undefined }[] | undefined;
  readonly suggested_fix?: string | undefined;
}

/** As `FlowIR.to_dict()`. The optional members are hashed too, so a case with an IR oracle needs them all. */
export interface FlowIr {
  readonly ir_format: string;
  readonly flow: string;
  readonly version: string;
  readonly source_digest: string;
  readonly profile_digest: string;
  readonly dependency_digest: string;
  readonly digest: string;
  /** The normalized flow. */
  readonly document: object;
  readonly format?: string | undefined;
  readonly profile?: string | undefined;
  readonly state_schema?: object | undefined;
  readonly slots?: readonly object[] | undefined;
  readonly nodes?: readonly object[] | undefined;
  readonly transitions?: readonly object[] | undefined;
  readonly references?: readonly object[] | undefined;
  readonly required_capabilities?: readonly string[] | undefined;
}

/** The visible state after a turn. All of it is judged: where Python has `None`, leave the member out or undefined. */
export interface Trace {
  readonly status: "progress" | "completed" | "error";
  readonly data: object;
  readonly agent_response?:
    | {
        readonly description: string;
        readonly payload_schema?: object | undefined;
        readonly interactive?: object | undefined;
        readonly error_message?: string | undefined;
      }
    | undefined;
}
