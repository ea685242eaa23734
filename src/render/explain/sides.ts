import { type Json, printJson, withoutParts } from "../../json/index.ts";
import { kindOf } from "../../judge/oracle.ts";
import type { Result, StoredAnswer } from "../../judge/result.ts";
import { excerpts, sharedStart } from "../../text/excerpt.ts";
import { inAscii } from "../../text/visible.ts";
import { byteExcerpts } from "./byte-diff.ts";

/** A value or bytes, as an answer or an oracle spells them. */
export type ValueOrBytes = Pick<StoredAnswer, "value" | "valueBase64">;

/** Several contents in one form, so that like is compared with like. */
export type Alike =
  | { readonly type: "json"; readonly items: readonly Json[] }
  | { readonly type: "bytes"; readonly items: readonly Uint8Array[] };

// The page runs this too, so it does without Buffer.
function fromBase64(base64: string): Uint8Array | undefined {
  try {
    const binary = atob(base64);
    return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  } catch {
    // Anyone may have written a stored report.
    return undefined;
  }
}

function fromUtf8(bytes: Uint8Array | undefined): string | undefined {
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Bytes are read as text if all are UTF-8, and otherwise text is read as bytes. Undefined if no one form fits all. */
export function alike(contents: readonly (ValueOrBytes | undefined)[]): Alike | undefined {
  const decoded = contents.map((each) => (each?.valueBase64 === undefined ? undefined : fromBase64(each.valueBase64)));
  const values = contents.map((each, at) => (each?.value === undefined ? fromUtf8(decoded[at]) : each.value));
  if (values.every((value) => value !== undefined)) return { type: "json", items: values };
  const bytes = values.map((value, at) =>
    typeof value === "string" && value.isWellFormed() ? new TextEncoder().encode(value) : decoded[at],
  );
  return bytes.every((each) => each !== undefined) ? { type: "bytes", items: bytes } : undefined;
}

type Judged = Pick<Result, "expect" | "compare" | "answer" | "other">;

/** What an oracle expects and what came, in that order, if the oracle names one value. */
export function sidesOf({ expect, compare, answer, other }: Judged): Alike | undefined {
  const [kind, argument] = kindOf(expect);
  // A stored answer lacks the ignored parts, which would otherwise show as missing.
  const [value, got] = [kind?.expectedValue?.(argument, other?.value), answer?.value].map((side) =>
    side === undefined ? undefined : withoutParts(side, compare?.ignore),
  );
  return alike([
    { value, valueBase64: kind?.expectedBase64?.(argument, other?.valueBase64) },
    { value: got, valueBase64: answer?.valueBase64 },
  ]);
}

/** The choice of an `anyOf` that the answer follows furthest, and the answer. */
export function closestSidesOf(judged: Judged): Alike | undefined {
  const ranked = (judged.expect?.anyOf ?? [])
    .flatMap((expect) => sidesOf({ ...judged, expect }) ?? [])
    .map((sides) => {
      const [expected = "", got = ""] = sides.type === "bytes" ? sides.items : sides.items.map(printJson);
      return { sides, shared: sharedStart<unknown>(expected, got) };
    });
  return ranked.sort((a, b) => b.shared - a.shared)[0]?.sides;
}

/** A line for each text, cut down to where they differ. If two look the same, all are escaped to ASCII. */
export function contrastTexts(texts: readonly string[], width: number): string[] {
  const lookAlike = new Set(texts.map((text) => text.normalize("NFKC"))).size < new Set(texts).size;
  return excerpts(lookAlike ? texts.map(inAscii) : texts, width);
}

/** A line for each item, cut down to where they differ. */
export const contrast = ({ type, items }: Alike, width: number): string[] =>
  type === "bytes" ? byteExcerpts(items) : contrastTexts(items.map(printJson), width);
