// smol-toml behind the line protocol or, with --stdin, as a toml-test decoder, or with --encode too, an encoder.
// With --no-bigint it has the library's default, under which an integer is a JavaScript number.
// With --lossy, bytes that are not UTF-8 become U+FFFD, as when a file is read as a string.
import { readFileSync } from "node:fs";
import { parse, stringify, TomlDate, TomlError } from "smol-toml";

const integersAsBigInt = !process.argv.includes("--no-bigint");
const utf8 = new TextDecoder("utf-8", { fatal: !process.argv.includes("--lossy"), ignoreBOM: true });

/** @param {string | Uint8Array} source */
const decode = (source) =>
  tagged(parse(typeof source === "string" ? source : utf8.decode(source), { integersAsBigInt }));

/** @param {any} error */
const refuses = (error) => error instanceof TomlError || error.code === "ERR_ENCODING_INVALID_ENCODED_DATA";

/**
 * @param {any} value
 * @returns {unknown}
 */
function tagged(value) {
  if (Array.isArray(value)) return value.map(tagged);
  if (value instanceof TomlDate) {
    const local = value.isDate() ? "date-local" : value.isTime() ? "time-local" : "datetime-local";
    return { type: value.isLocal() ? local : "datetime", value: value.toISOString() };
  }
  if (typeof value === "object") return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, tagged(v)]));
  if (typeof value === "string") return { type: "string", value };
  if (typeof value === "boolean") return { type: "bool", value: String(value) };
  const isInteger = integersAsBigInt ? typeof value === "bigint" : Number.isSafeInteger(value);
  return { type: isInteger ? "integer" : "float", value: String(value).replace("Infinity", "inf") };
}

/**
 * @param {any} node
 * @returns {unknown}
 */
function untagged(node) {
  if (Array.isArray(node)) return node.map(untagged);
  const { type, value } = node;
  if (typeof type !== "string") return Object.fromEntries(Object.entries(node).map(([k, v]) => [k, untagged(v)]));
  if (type === "string") return value;
  if (type === "bool") return value === "true";
  if (type === "integer") return integersAsBigInt ? BigInt(value) : Number(value);
  return type === "float" ? Number(value.replace("inf", "Infinity")) : new TomlDate(value);
}

/** @param {unknown} document */
const encode = (document) => stringify(untagged(document), { numbersAsFloat: integersAsBigInt });

if (process.argv.includes("--stdin")) {
  try {
    const input = readFileSync(0);
    console.log(process.argv.includes("--encode") ? encode(JSON.parse(String(input))) : JSON.stringify(decode(input)));
  } catch (error) {
    console.error(String(error));
    // Status 1 is a refusal, which a bug in this file must not pass for.
    process.exitCode = refuses(error) ? 1 : 2;
  }
} else {
  const [{ serve }, { versionOf }] = await Promise.all([import("invigil/adapter"), import("../commonmark/version.js")]);
  serve({ name: "smol-toml", version: versionOf("smol-toml"), refuses, kinds: { decode, encode } });
}
