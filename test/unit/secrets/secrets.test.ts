import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "../../../src/json/index.ts";
import { rerunCommand } from "../../../src/render/rerun.ts";
import { findSecrets } from "../../../src/secrets/find.ts";
import { secretsOf } from "../../../src/secrets/secrets.ts";
import { ENCODINGS } from "../../e2e/secrets/encodings.mjs";
import { anySecret, tracesOf } from "../../e2e/secrets/traces.ts";
import { workspace } from "../../support/invigil.ts";

const VALUE = "dummy-4f9c2e71";
const namesOf = (source) => findSecrets([source], {}).flatMap(({ name, value }) => (value === VALUE ? name : []));
const having = (value, files = []) => secretsOf([{ env: { API_TOKEN: value } }], files);

test.each([
  "API_TOKEN",
  "db_passwd",
  "PGPASSWORD",
  "DB_PASS",
  "MYSQL_PWD",
  "GPG_PASSPHRASE",
  "STRIPE_KEY",
  "apiKey",
  "APIKEY",
  "AUTH",
  "SESSION_COOKIE",
  "TOKEN2",
  "API_KEYS",
  "SECRETKEY",
  "SSHKey",
  "CREDENTIAL",
])("the variable %s holds a secret", (name) => expect(namesOf({ env: { [name]: VALUE } })).toEqual([name]));

test.each([
  "TOKEN_URL",
  "KEY_FILE",
  "SECRET_PATH",
  "SSH_AUTH_SOCK",
  "GIT_AUTHOR",
  "KEYBOARD",
  "MONKEY",
  "TOKENIZER",
  "PWD",
  "OLDPWD",
  "AUTH_MODE",
  "TOKEN_TYPE",
  "BYPASS",
  "A_PASS_RATE",
])("the variable %s holds none, unless it is listed", (name) => {
  expect(namesOf({ env: { [name]: VALUE } })).toEqual([]);
  expect(namesOf({ env: { [name]: VALUE }, secrets: [name] })).toEqual([name]);
});

test.each([
  [{ command: [`--token=${VALUE}`] }, "TOKEN"],
  [{ command: ["curl", "-u", `me:${VALUE}`] }, "PASSWORD"],
  [{ command: ["sh", "-c", `curl --user='me:${VALUE}' -s`] }, "PASSWORD"],
  [{ command: ["--api-key", VALUE] }, "API_KEY"],
  [{ command: ["java", `-Dapi.secret=${VALUE}`] }, "API_SECRET"],
  [{ command: ["env", `MY_TOKEN=${VALUE}`, "tool"] }, "MY_TOKEN"],
  [{ command: ["sh", "-c", `tool --password '${VALUE}' | cat`] }, "PASSWORD"],
  [{ command: ["-H", `Authorization: Bearer ${VALUE}`] }, "AUTHORIZATION"],
  [{ command: [`postgres://app:${VALUE.replace("-", "%2D")}@db.example`] }, "PASSWORD"],
  [{ url: `http://127.0.0.1:1/?key=${VALUE}&a=1` }, "KEY"],
  [{ env: { DATABASE_URL: `redis://:${VALUE}@db.example` } }, "DATABASE_URL_PASSWORD"],
  [{ env: { DSN: `Server=db;Password=${VALUE};` } }, "PASSWORD"],
  [{ env: { COOKIE: `a=1; session=${VALUE}` } }, "COOKIE"],
  [{ env: { SIGNING_KEY: `first line\r\n${VALUE}\r\n` } }, "SIGNING_KEY"],
  [{ command: ["docker", "run", `--env=API_TOKEN=${VALUE}`] }, "API_TOKEN"],
  [{ command: ["sh", "-c", `curl -H 'Authorization: Bearer ${VALUE}' -s`] }, "AUTHORIZATION"],
  [{ command: [`--header=X-Api-Key:${VALUE}`] }, "X_API_KEY"],
  [{ command: [`smtp://me@mail.example:${VALUE}@mail.example`] }, "PASSWORD"],
  [{ env: { TOOL_OPTIONS: `-v --token ${VALUE}` } }, "TOKEN"],
  [{ env: { ACCOUNT: JSON.stringify({ id: "a", client_secret: VALUE }) } }, "CLIENT_SECRET"],
  [{ env: { ACCOUNT: JSON.stringify({ private_key: `first\n${VALUE}\n` }) } }, "PRIVATE_KEY"],
  [{ env: { API_TOKENS: `first,${VALUE}` } }, "API_TOKENS"],
  [{ env: { AUTH: `Basic ${btoa(`me:${VALUE}`)}` } }, "AUTH"],
  [{ env: { MINE: VALUE }, secrets: ["MINE"], command: [`--token=${VALUE}`] }, "MINE"],
  [{ command: ["--key", VALUE, `--auth=${VALUE}`, "--token-file", VALUE, "--no-auth", VALUE] }, undefined],
])("in %j the secret is called %s", (source, name) => expect(namesOf(source)).toEqual(name ? [name] : []));

test("a URL's password may hold a slash, but a port and a path are none", () => {
  const command = ["db://app:dummy/4f9c@db.example/a", "http://localhost:4873/packages/@scope/a"];
  expect(findSecrets([{ command }], {})).toEqual([{ name: "PASSWORD", value: "dummy/4f9c" }]);
});

test("a reference to a secret is none, so the command still reruns", () => {
  const script = `MY_TOKEN=$A tool --sort-keys input.json --token "$API_TOKEN" --password=$\{DB_PASSWORD} -H "Authorization: Bearer $API_TOKEN"`;
  expect(findSecrets([{ command: ["sh", "-c", script, "--key-dir", "{{folder}}/keys"] }], {})).toEqual([]);
});

test("leaves an ordinary word before dots alone, though a secret starts with it", () => {
  const { text } = having("test-4f9c2e71");
  expect(text("Running test... the latest…")).toBe("Running test... the latest…");
  expect(text("Got test-4...")).toBe("Got {{secret API_TOKEN}}...");
});

test("a value under 8 characters is no secret", () => {
  expect(findSecrets([{ env: { A_KEY: "1234567", B_KEY: "12345678" } }], {})).toEqual([
    { name: "B_KEY", value: "12345678" },
  ]);
});

test.each(Object.keys(ENCODINGS))("masks a secret in the encoding %s, and keeps the text around it", (name) => {
  const property = fc.property(anySecret, (secret) => {
    const written = `before ${ENCODINGS[name](secret)} after`;
    const masked = having(secret).text(written);
    expect(tracesOf(secret, written)).not.toEqual([]);
    expect(tracesOf(secret, masked)).toEqual([]);
    expect(masked).toMatch(/^before .*\{\{secret API_TOKEN\}\}.* after$/s);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("masks what is left of a secret beside a cut", () => {
  const cut = fc.tuple(anySecret, fc.constantFrom("plain", "json", "percent", "everyPercent", "base64"), fc.nat(80));
  const property = fc.property(cut, ([secret, name, length]) => {
    expect(tracesOf(secret, having(secret).text(`${ENCODINGS[name](secret).slice(0, length)}… (9 more)`))).toEqual([]);
    expect(
      tracesOf(secret, having(secret).text(`..."${secret.slice(length % 9, 18)}"... ...${secret.slice(3)}`)),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("gives one masked text for every secret of a length, so that a pin outlives a new token", () => {
  for (const encode of [ENCODINGS.basic, ENCODINGS.base64, ENCODINGS.base64Inside]) {
    const masked = ["dummy-4f9c2e71", "Other_0000000Z"].map((secret) => having(secret).text(encode(secret)));
    expect(masked[0]).toBe(masked[1]);
  }
});

test("masks keys, numbers and bytes, and gives back the very value that holds no secret", () => {
  const { value } = having("12345678");
  const bytes = (text) => btoa(`\xff${text}`);
  expect(value(parseJson(`{"a12345678":[12345678],"valueBase64":"${bytes("12345678")}"}`))).toEqual({
    "a{{secret API_TOKEN}}": ["{{secret API_TOKEN}}"],
    valueBase64: bytes("{{secret API_TOKEN}}"),
  });
  const clean = { a: [1, { b: "1234567..." }], c: "wait... %20 \\n" };
  expect(having(VALUE).value(clean)).toBe(clean);
});

test("leaves a mask alone, even if a secret is a part of it", () => {
  const { text } = having("API_TOKEN");
  expect(text(text("a API_TOKEN"))).toBe("a {{secret API_TOKEN}}");
});

test("text that a suite's file spells out is no secret", () => {
  const { path } = workspace({ "s.yaml": `# ${VALUE}\n` });
  expect(having(VALUE, [path("s.yaml")]).text(VALUE)).toBe(VALUE);
  expect(having(`${VALUE}x`, [path("s.yaml")]).text(`${VALUE}x`)).toBe("{{secret API_TOKEN}}");
});

test("a command that reruns a case names the secret's variable, but takes an id as it is", () => {
  const rerun = { program: ["invigil"], before: ["s.yaml"], after: ["--", "tool", "--token=a b{{secret TOKEN}}"] };
  expect(rerunCommand({ ...rerun, windows: false }, "{{secret X}}")).toBe(
    `invigil run s.yaml --case '{{secret X}}' -- tool '--token=a b'"$TOKEN"`,
  );
  expect(rerunCommand({ ...rerun, windows: true }, "a")).toMatch(/ tool "--token=a b\$\{env:TOKEN\}"$/);
});

test("masks a short piece between two cuts", () => {
  expect(having(VALUE).text('found "…f9c2e…"')).toBe('found "…{{secret API_TOKEN}}…"');
});

test("masks a secret that a header carried as bytes, and that was put in lower case", () => {
  const header = Buffer.from("Dummy-é-4F9C").toString("latin1").toLowerCase();
  expect(having("Dummy-é-4F9C").text(header)).toBe("{{secret API_TOKEN}}");
});

test.each(["dummy4f9c2e71Zq8xLm0Pw3Rt5Yv", "4f9c2e71-aaaa-bbbb"])("masks what a JSON error quotes of %s", (secret) => {
  const messageFor = (text) => {
    try {
      return parseJson(text);
    } catch ({ message }) {
      return message;
    }
  };
  expect(having(secret).text(messageFor(secret))).toMatch(/found "…?\{\{secret API_TOKEN\}\}…"/);
});
