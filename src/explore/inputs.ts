import type { Json } from "../json/value.ts";
import type { Case, Turn } from "../judge/case.ts";
import { textOf } from "../text/bytes.ts";

/** A turn's input. Bytes count as text: their own if they are UTF-8, and otherwise a character for each. */
export function inputOf({ input, inputBase64 }: Turn): Json | undefined {
  if (inputBase64 === undefined) return input;
  const bytes = Buffer.from(inputBase64, "base64");
  return textOf(bytes) ?? bytes.toString("latin1");
}

/** A turn with another input, which is bytes if the old one was, and with no oracle. */
export function withInput({ inputBase64, now }: Turn, input: Json | undefined): Turn {
  if (inputBase64 === undefined || typeof input !== "string") return { input, now };
  const encoding = textOf(Buffer.from(inputBase64, "base64")) === undefined ? "latin1" : "utf8";
  return { inputBase64: Buffer.from(input, encoding).toString("base64"), now };
}

/** A case like this one that asks these turns, the opening first. It has no oracles. */
export function withTurns({ id, kind, compare, requires }: Case, all: readonly Turn[]): Case {
  const [opening, ...turns] = all.map(({ input, inputBase64, now }) => ({ input, inputBase64, now }));
  return { id, kind, compare, requires, ...opening, turns: turns.length > 0 ? turns : undefined };
}
