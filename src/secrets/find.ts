// Which values of an environment and a command are secrets.
import { unescape as percentDecoded } from "node:querystring";
import { matchesIn } from "../text/regex.ts";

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
  /(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|._(?:PASS|PWD)$|(?:^|_|API|ACCESS|SECRET|PRIVATE)KEY|(?:^|_)(?:CREDENTIALS?|AUTH|AUTHORIZATION|COOKIE))(?![A-Z])/;
const NOT_SECRET = /_(?:URL|FILE|PATH|SOCK|MODE|TYPE|METHOD)$/;

const VALUE = String.raw`"([^"]*)"|'([^']*)'|([^\s"'&;]+)`;
/** A name and its value inside a longer text. The value is only looked at, since it may hold another pair. */
const PAIRS = [
  // In a shell script, a query or a connection string.
  String.raw`(?<![\w.-])([?&]?[\w.-]+)=(?=${VALUE})`,
  String.raw`(?<!\S)(--?[\w.-]+) +(?!-)(?=${VALUE})`,
  // A header, and a member in JSON.
  String.raw`(?<=^|["'=])([\w-]+): ?(?![:/])(?=([^"'\n]+))`,
  String.raw`"([\w.-]+)"\s*:\s*(?="((?:[^"\\]|\\.)*)")`,
].map((pair) => new RegExp(pair, "g"));
/** People leave `@` in the user and `/` in the password unescaped. Digits before a `/` are a port. */
const URL_PASSWORD = /:\/\/[^\s:/[]*:(?!\d+\/)([^\s/]+|[^\s@]+)@/g;
/** As curl takes it. After `python -u`, a colon belongs to a drive or a URL. */
const USER_PASSWORD = /(?<!\S)(?:-u *|--user[ =]+)["']?[^\s:"']+:(?![\\/])([^\s"']+)/g;
/** In a script, this stands for a value that the shell puts in. */
const REFERENCE = /^(?:Bearer |Basic |Token )?(?:\$[A-Z_][A-Z\d_]*$|\$\{\w+\}$|\$\()/;

/** `--api-key`, `apiKey` and `-Dapi.key` are all `API_KEY`. */
const variableName = (name: string): string =>
  name
    .replace(/^-D(?=[a-z])|^\W+/, "")
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, "_")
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
    // A plural counts only here, since a flag such as --sort-keys takes no value.
    ...variables.filter(({ name }) => listed.includes(name) || [name, name.replace(/s$/i, "")].some(isSecretName)),
    ...sources.flatMap(({ command = [], url }) => inCommand([...command, url ?? ""])),
    ...variables.flatMap(({ name, value }) => [...inUrls(value, `${name}_PASSWORD`), ...inText(value)]),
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
    // A whole word is one value, whatever it holds, unless it is a shell's script.
    const isScript = /sh$/.test(words[at - 2] ?? "") && /^-[a-z]*c$/.test(before);
    const [, name = "", value = ""] = (!isScript && /^([\w.-]+)=(.*)$/s.exec(word)) || [];
    return [
      ...(isFlagValue && isSecretFlag(before) ? [{ name: variableName(before), value: word }] : []),
      ...(isSecretFlag(name) ? [{ name: variableName(name), value }] : []),
      ...inUrls(word, "PASSWORD"),
      ...Array.from(`${before} ${word}`.matchAll(USER_PASSWORD), ([, value = ""]) => ({
        name: "PASSWORD",
        value,
      })).filter(({ value }) => !REFERENCE.test(value)),
      ...inText(word),
    ].filter((found) => !/^\{\{\w+\}\}/.test(found.value));
  });
}

const inText = (text: string): Secret[] =>
  PAIRS.flatMap((pair) => matchesIn(text, pair)).flatMap(([, name = "", ...values]) =>
    isSecretFlag(name) && !REFERENCE.test(values.join("")) ? { name: variableName(name), value: values.join("") } : [],
  );

const inUrls = (text: string, name: string): Secret[] =>
  matchesIn(text, URL_PASSWORD).map(([, value = ""]) => ({ name, value: percentDecoded(value) }));

/** A subject may repeat one line of a key, one token of a list, a token without its scheme, one cookie, or the password of a pair. */
function partsOf({ name, value }: Secret): Secret[] {
  const basic = Buffer.from(/^Basic ([\w+/]+=*)$/i.exec(value)?.[1] ?? "", "base64").toString();
  const parts = [
    ...value.split(/\\n|\n/),
    ...(/^[^\s"]+$/.test(value) ? value.split(",") : []),
    /^(?:Bearer|Basic|Token) (.*)/i.exec(value)?.[1],
    /^[\w.@-]+:(?!\/\/)(\S+)$/.exec(basic || value)?.[1],
    ...(/cookie/i.test(name) ? value.split(";").map((cookie) => cookie.slice(cookie.indexOf("=") + 1)) : []),
  ];
  return parts.map((part = "") => ({ name, value: part.trim() }));
}
