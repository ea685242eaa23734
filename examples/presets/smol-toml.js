// smol-toml behind the line protocol or, with --stdin, as a toml-test decoder.
// With --no-bigint it has the library's default, under which an integer is a JavaScript number.
// With --lossy, bytes that are not UTF-8 become U+FFFD, as when a file is read as a string.
import { readFileSync } from "node:fs";
import { parse, TomlDate, TomlError } from "smol-toml";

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

if (process.argv.includes("--stdin")) {
  try {
    console.log(JSON.stringify(decode(readFileSync(0))));
  } catch (error) {
    console.error(String(error));
    // Status 1 is a refusal, which a bug in this file must not pass for.
    process.exitCode = refuses(error) ? 1 : 2;
  }
} else {
  const [{ serve }, { versionOf }] = await Promise.all([import("invigil/adapter"), import("../commonmark/version.js")]);
  serve({ name: "smol-toml", version: versionOf("smol-toml"), refuses, kinds: { decode } });
}
