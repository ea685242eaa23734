// Prints what the library makes of stdin, without Invigil or an adapter.
import { readFileSync } from "node:fs";
import { parse } from "smol-toml";

/** @param {string} _ @param {unknown} value */
const spelt = (_, value) =>
  typeof value === "bigint" ? `${value}n` : typeof value === "number" ? `float ${value}` : value;

try {
  console.log(JSON.stringify(parse(readFileSync(0, "utf8"), { integersAsBigInt: true }), spelt));
} catch (error) {
  console.log(/** @type {Error} */ (error).constructor.name);
}
