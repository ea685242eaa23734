// Which values of an environment and a command are secrets.
import { unescape as percentDecoded } from "node:querystring";

/** Where a subject keeps secrets. */
export interface SecretSource {
  readonly command?: readonly string[] | undefined;
  readonly url?: string | undefined;
  readonly env?: Readonly<Record<string, unknown>> | undefined;
  /** Variables that hold one, whatever they are called. */
  readonly secrets?: readonly string[] | undefined;
}

export interface Secret {
  /** A valid name for a shell variable. */
  readonly name: string;
  readonly value: string;
}

/** A shorter value turns up by chance, and its mask would give it away. */
export const SHORTEST_SECRET = 8;

// Some words are also written without a separator, as in PGPASSWORD.
const SECRET_WORD =
  /(?:TOKEN|SECRET|PASSWORD|PASSWD|APIKEY|(?:^|_)(?:KEY|CREDENTIALS|AUTH|AUTHORIZATION|COOKIE))(?![A-Z])/;
const NOT_SECRET = /_(?:URL|FILE|PATH|SOCK)$/;

const VALUE = String.raw`"([^"]*)"|'([^']*)'|([^\s"'&;]+)`;
/** `NAME=VALUE` inside a longer text, such as a shell script, a query or a connection string. */
const ASSIGNMENT = new RegExp(String.raw`(?<![\w.-])([?&]?[\w.-]+)=(?:${VALUE})`, "g");
const FLAG_AND_VALUE = new RegExp(String.raw`(?<!\S)(--?[\w.-]+) +(?!-)(?:${VALUE})`, "g");
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/]+)@/g;

/** `--api-key`, `apiKey` and `-Dapi.key` are all `API_KEY`. */
const variableName = (name: string): string =>
  name
    .replace(/^-D(?=[a-z])|^\W+/, "")
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/\W|^(?=\d)/g, "_")
    .toUpperCase();

const isSecretName = (name: string): boolean =>
  SECRET_WORD.test(variableName(name)) && !NOT_SECRET.test(variableName(name));

/** A bare `--key` or `--auth` usually names a field or a method, and `--no-auth` takes no value. */
const isSecretFlag = (flag: string): boolean => isSecretName(flag) && !/^-*(?:key|auth)$|^--no-/.test(flag);

/** The secrets of some subjects, and of the environment that they inherit. Of two names for a value, the nearer wins. */
export function findSecrets(sources: readonly SecretSource[], inherited: NodeJS.ProcessEnv): Secret[] {
  const listed = sources.flatMap(({ secrets = [] }) => secrets);
  const variables = [...sources.map(({ env = {} }) => env), inherited].flatMap((env) =>
    Object.keys(env)
      .sort()
      .map((name): Secret => ({ name, value: String(env[name] ?? "") })),
  );
  const found = [
    ...variables.filter(({ name }) => listed.includes(name) || isSecretName(name)),
    ...sources.flatMap(({ command = [], url }) => inCommand([...command, url ?? ""])),
    ...variables.flatMap(({ name, value }) => [...inUrls(value, `${name}_PASSWORD`), ...inText(value, ASSIGNMENT)]),
  ];
  const names = new Map<string, string>();
  for (const { name, value } of [...found, ...found.flatMap(partsOf)]) {
    if (value.trim().length < SHORTEST_SECRET || names.has(value)) continue;
    names.set(value, /^[A-Za-z_]\w*$/.test(name) ? name : variableName(name));
  }
  return Array.from(names, ([value, name]) => ({ name, value }));
}

function inCommand(words: readonly string[]): Secret[] {
  return words.flatMap((word, at) => {
    const before = words[at - 1] ?? "";
    const isFlagValue = /^-[\w.-]+$/.test(before) && !word.startsWith("--");
    // A whole word is one value, whatever it holds. The second form is a header's.
    const [, name = "", value = ""] = /^([\w.-]+)(?:=|: )(.*)$/s.exec(word) ?? [];
    return [
      ...(isFlagValue && isSecretFlag(before) ? [{ name: variableName(before), value: word }] : []),
      ...(isSecretFlag(name) ? [{ name: variableName(name), value }] : []),
      ...inUrls(word, "PASSWORD"),
      ...inText(word, ASSIGNMENT),
      ...inText(word, FLAG_AND_VALUE),
    ];
  });
}

const inText = (text: string, pairs: RegExp): Secret[] =>
  [...text.matchAll(pairs)].flatMap(([, name = "", ...values]) =>
    isSecretFlag(name) ? { name: variableName(name), value: values.join("") } : [],
  );

const inUrls = (text: string, name: string): Secret[] =>
  Array.from(text.matchAll(URL_PASSWORD), ([, value = ""]) => ({ name, value: percentDecoded(value) }));

/** A subject may repeat one line of a key, a token without its scheme, one cookie, or the password of a pair. */
function partsOf({ name, value }: Secret): Secret[] {
  const parts = [
    ...value.split("\n"),
    /^(?:Bearer|Basic|Token) (.*)/i.exec(value)?.[1],
    /^[\w.@-]+:(?!\/\/)(\S+)$/.exec(value)?.[1],
    ...(/cookie/i.test(name) ? value.split(";").map((cookie) => cookie.slice(cookie.indexOf("=") + 1)) : []),
  ];
  return parts.map((part = "") => ({ name, value: part.trim() }));
}
