import { readFileSync, statSync } from "node:fs";
import { InvigilError } from "../errors.ts";
import {
  isArray,
  isNumber,
  isObject,
  type Json,
  type Member,
  membersOf,
  objectFrom,
  printJson,
} from "../json/index.ts";
import { findSecrets, type Secret, type SecretSource } from "./find.ts";
import { type SecretSpan, secretFinder } from "./search.ts";

/** Puts `{{secret NAME}}` in place of each secret. Each function gives back the very same thing if it holds none. */
export interface Secrets {
  text(text: string): string;
  /** Keys and numbers too. */
  value(value: Json): Json;
  /** The bytes that this is the Base64 of. */
  base64(base64: string): string;
}

export const NO_SECRETS: Secrets = { text: (text) => text, value: (value) => value, base64: (base64) => base64 };

const MASK = /\{\{secret (\w+)\}\}/g;

/** The name in the first mask that a value has. */
export const maskedNameIn = (value: Json): string | undefined => [...printJson(value).matchAll(MASK)][0]?.[1];

let latest: { readonly key: string; readonly search: ReturnType<typeof secretFinder> | undefined } | undefined;

/** Undefined if there are no secrets. The latest is kept, since `check()` asks anew for every case. */
function searchIn(sources: readonly SecretSource[]): ReturnType<typeof secretFinder> | undefined {
  const inherited = { ...process.env };
  const places = sources.map(({ command = [], url, env = {}, secrets = [] }) => [
    command,
    url,
    Object.entries(env).map(String),
    secrets,
  ]);
  const key = JSON.stringify([places, inherited]);
  if (latest?.key !== key) {
    const secrets = findSecrets(sources, inherited);
    latest = { key, search: secrets.length > 0 ? secretFinder(secrets) : undefined };
  }
  return latest.search;
}

/** The secrets of these subjects and of our own environment, but for those that one of a suite's `files` spells out. */
export const secretsOf = (sources: readonly SecretSource[], files: readonly string[] = []): Secrets =>
  secretsExcept(sources, (value) => isWrittenIn(files, value));

function secretsExcept(sources: readonly SecretSource[], isPublic: (value: string) => boolean): Secrets {
  const search = searchIn(sources);
  if (search === undefined) return NO_SECRETS;
  // The files are read again only for a secret that turns up.
  const written = new Map<Secret, boolean>();
  const isSecret = ({ secret }: SecretSpan): boolean => {
    if (!written.has(secret)) written.set(secret, isPublic(secret.value));
    return !written.get(secret);
  };

  const text = (original: string): string => {
    const spans = search(original).filter(isSecret);
    return spans.length > 0 ? withMasks(original, spans) : original;
  };
  const base64 = (original: string): string => {
    const bytes = Buffer.from(original, "base64").toString("latin1");
    const masked = text(bytes);
    return masked === bytes ? original : Buffer.from(masked, "latin1").toString("base64");
  };
  const value = (original: Json): Json => {
    if (typeof original === "string") return text(original);
    if (isNumber(original)) {
      const masked = text(String(original));
      return masked === String(original) ? original : masked;
    }
    // Loops, since callbacks would overflow the stack on the deepest value that is allowed.
    if (isArray(original)) {
      const items: Json[] = [];
      for (const item of original) items.push(value(item));
      return items.every((item, at) => item === original[at]) ? original : items;
    }
    if (!isObject(original)) return original;
    const members = membersOf(original);
    let masked: Member[] | undefined;
    for (let at = 0; at < members.length; at++) {
      const [key, item] = members[at] as Member;
      const member = [text(key), value(isBytes(key, item) ? base64(item) : item)] as const;
      if (member[0] === key && member[1] === item) continue;
      masked ??= [...members];
      masked[at] = member;
    }
    return masked ? objectFrom(masked) : original;
  };
  return { text, value, base64 };
}

/** Gaps files and `--case` name a case by its id, so an id cannot be masked. Ids are often made of the names of `files`. */
export function refuseSecretIds(
  ids: Iterable<string>,
  sources: readonly SecretSource[],
  files: readonly string[],
): void {
  const secrets = secretsExcept(
    sources,
    (value) => files.some((file) => file.includes(value)) || isWrittenIn(files, value),
  );
  for (const id of secrets === NO_SECRETS ? [] : ids) {
    if (secrets.text(id) === id) continue;
    const hint = "Reports store ids as they are. Make the id of something else, or give the secret another value.";
    throw new InvigilError(`the case id ${printJson(secrets.text(id))} holds a secret`, { hint });
  }
}

/** A member such as `valueBase64` must still be Base64 once it is masked. */
const isBytes = (key: string, item: Json): item is string => typeof item === "string" && /base64$/i.test(key);

function isWrittenIn(files: readonly string[], value: string): boolean {
  const forms = [Buffer.from(value), Buffer.from(printJson(value).slice(1, -1)), Buffer.from(value, "utf16le")];
  return files.some((file) => {
    const bytes = statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
    return forms.some((form) => bytes?.includes(form));
  });
}

/** Spans that overlap become one mask. A mask that is already there stays, even if a secret is a part of its name. */
function withMasks(text: string, spans: readonly SecretSpan[]): string {
  const masks = Array.from(text.matchAll(MASK), ({ 0: mask, 1: name = "", index }) => ({
    start: index,
    end: index + mask.length,
    secret: { name },
  }));
  let [masked, done] = ["", 0];
  for (const { start, end, secret } of [...masks, ...spans].sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) masked += `${text.slice(done, start)}{{secret ${secret.name}}}`;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
