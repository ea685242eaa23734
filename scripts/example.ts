// `npm run example NAME [ARG…]` runs examples/NAME/run.ts, which installs what that example needs.
import { existsSync, readdirSync } from "node:fs";
import { isInvigilError } from "../src/errors.ts";

const examples = new URL("../examples/", import.meta.url);
const names = readdirSync(examples).filter((name) => existsSync(new URL(`${name}/run.ts`, examples)));
const [name = ""] = process.argv.splice(2, 1);

if (names.includes(name)) {
  await import(new URL(`${name}/run.ts`, examples).href).catch((error: unknown) => {
    if (!isInvigilError(error)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  });
} else {
  console.error(`Usage: npm run example ${names.join("|")}`);
  process.exitCode = 2;
}
