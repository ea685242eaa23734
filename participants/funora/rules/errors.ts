const FAMILIES: Readonly<Record<string, readonly string[]>> = {
  auth: ["access_blocked", "challenge_required", "invalid_credentials", "session_expired"],
  budget: ["exhausted"],
  capability: ["experimental", "not_implemented", "unsupported"],
  configuration: [],
  domain: ["conflict", "not_found", "precondition_failed"],
  error: [],
  handler: ["cancelled", "timeout"],
  protocol: ["changed", "parse", "unexpected_response"],
  state: ["cursor_incompatible", "schema_incompatible"],
  transport: ["network", "rate_limited", "remote_server", "timeout"],
  usage: ["incomplete_result", "unobserved_field"],
  validation: ["currency_mismatch"],
};

/** The stable id of every error in Funora's contract. */
export const ERROR_IDS: readonly string[] = Object.entries(FAMILIES).flatMap(([family, members]) => [
  `funora.${family}`,
  ...members.map((member) => `funora.${family}.${member}`),
]);

export const RATE_LIMITED = "funora.transport.rate_limited";

/** The error that an HTTP status stands for on a session's first read, if any. */
export function errorOfStatus(status: number): string | undefined {
  if (status === 401) return "funora.auth.invalid_credentials";
  if (status === 403) return "funora.auth.access_blocked";
  if (status === 429) return RATE_LIMITED;
  if (status >= 500) return "funora.transport.remote_server";
  return status >= 400 ? "funora.protocol.unexpected_response" : undefined;
}
