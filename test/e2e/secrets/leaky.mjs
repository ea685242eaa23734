// A subject that repeats its secrets wherever it can. It is told them again in PLANTED, in a form that is no secret.
import { createInterface } from "node:readline";
import { ENCODINGS } from "./encodings.mjs";

const secrets = JSON.parse(process.env.PLANTED).map((codes) => String.fromCodePoint(...codes));
const all = secrets.flatMap((secret) => Object.values(ENCODINGS).map((encode) => encode(secret)));
const text = all.join(" ; ");
const say = (message) => console.log(JSON.stringify(message));
const sign = process.argv.includes("other") ? "other" : "one";

/** A secret across each place at which a text may be cut. */
const straddling = (at) => secrets.map((secret) => `${"x".repeat(at - 10)}${secret}`);
const CUTS = [40, 60, 100, 120, 200, 400, 500, 2000];

const WAYS = {
  value: () => ({ value: { sign, all, [secrets[0]]: 1 } }),
  text: () => ({ value: `${sign}\n${all.join("\n")}` }),
  long: () => ({ value: CUTS.flatMap(straddling).join("\n") }),
  refusal: () => ({ error: { name: secrets[0], message: text, data: all } }),
  fault: () => ({ fault: [...CUTS.flatMap(straddling), ...all].join("\n") }),
  skip: () => ({ skip: secrets[0] }),
  garbled: () => ({ value: straddling(100), error: {} }),
  crash() {
    process.stderr.write(`${text}\n`, () => process.exit(3));
  },
  async split() {
    process.stderr.write(`log ${secrets[0].slice(0, 12)}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
    process.stderr.write(`${secrets[0].slice(12)}\n`);
    return { value: 0 };
  },
  async request({ url }) {
    const headers = { authorization: ENCODINGS.basic(secrets[0]), "x-note": ENCODINGS.percent(text) };
    const path = `/${ENCODINGS.percent(secrets[1])}?${ENCODINGS.form(secrets[2])}`;
    await fetch(url + path, { method: "POST", headers, body: JSON.stringify({ all }) });
    await fetch(url + path, { method: "POST", body: text });
    return { value: 200 };
  },
};

console.error(text);
console.log(straddling(120)[0]);
if (process.argv.includes("dies")) process.exit(1);
say({ invigil: 1, name: `sdk ${secrets[0]}`, version: secrets[1], features: [secrets[2]] });
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const answer = await (Object.hasOwn(WAYS, request.input) ? WAYS[request.input] : WAYS.value)(request);
  if (answer) say({ id: request.id, ...answer });
  else await new Promise(() => {});
}
