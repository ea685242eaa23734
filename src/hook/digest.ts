import { createHash } from "node:crypto";
import { printJson, toJson } from "../json/index.ts";

/** Tells whether two runs of a call gave the same, from the result as data. */
export function digestOfResult(data: unknown): string {
  const text = Buffer.isBuffer(data) ? `bytes ${data.toString("base64")}` : printJson(toJson(data));
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}

export const THREW = "threw ";
export const digestOfError = (error: unknown): string => `${THREW}${String((error as Error | undefined)?.name)}`;
