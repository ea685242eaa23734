import { isObject, type Json, printJson, quote } from "../../json/index.ts";
import { kindOf, type Oracle } from "../../judge/oracle.ts";

/** What a case says of the answer, by topic. Two cases can conflict only if they differ on a topic that both have. */
export type Claims = ReadonlyMap<string, string | symbol>;

/** The claims of a case that may conflict with any other. */
export const opaqueClaims = (): Claims => new Map([["oracle", Symbol()]]);

/** Wherever `compatible` is false for two oracles, these must differ. */
export function claimsOf(oracle: Oracle = {}): Claims {
  const { anyOf, value, valueBase64, includes, error } = oracle;
  if ([anyOf, value, valueBase64].some((argument) => argument !== undefined)) return opaqueClaims();
  const claims = new Map([["oracle", "known"]]);
  const accepts: readonly string[] = kindOf(oracle)[0]?.accepts ?? ["value", "bytes"];
  const [isValue, isBytes, isRefusal] = ["value", "bytes", "refusal"].map((type) => accepts.includes(type));
  if (isRefusal !== (isValue || isBytes)) claims.set("is a refusal", String(isRefusal));
  if (isValue !== isBytes) claims.set("is bytes", String(isBytes));
  if (typeof error === "string") claims.set("refusal", error);
  const claim = (path: string, part: Json): void => {
    claims.set(path, isObject(part) ? "an object" : printJson(part));
    if (isObject(part)) for (const [name, member] of Object.entries(part)) claim(path + quote(name), member);
  };
  if (includes !== undefined) claim("", includes);
  return claims;
}

/** Consecutive cases that say the same on a topic. */
interface Run {
  readonly claim: string | symbol;
  readonly positions: number[];
}

/** Keeps the claims of the cases so far, to find those with which the next may conflict. */
export class Rivals {
  private readonly topics = new Map<string, Run[]>();

  add(position: number, claims: Claims): void {
    for (const [topic, claim] of claims) {
      const runs = this.topics.get(topic) ?? [];
      if (runs.at(-1)?.claim === claim) runs.at(-1)?.positions.push(position);
      else runs.push({ claim, positions: [position] });
      this.topics.set(topic, runs);
    }
  }

  /** The least position, of a case that differs from these claims, that passes the test. */
  first(claims: Claims, test: (position: number) => boolean): number | undefined {
    let least: number | undefined;
    for (const [topic, claim] of claims) {
      for (const position of this.differing(topic, claim)) {
        if (least !== undefined && position >= least) break;
        if (test(position)) least = position;
      }
    }
    return least;
  }

  private *differing(topic: string, claim: string | symbol): Generator<number> {
    for (const run of this.topics.get(topic) ?? []) if (run.claim !== claim) yield* run.positions;
  }
}
