// `npm run example NAME [ARG…]` runs examples/NAME/run.ts, which installs what that example needs.
import { existsSync, readdirSync } from "node:fs";

const examples = new URL("../examples/", import.meta.url);
const names = readdirSync(examples).filter((name) => existsSync(new URL(`${name}/run.ts`, examples)));
const [name = ""] = process.argv.splice(2, 1);

if (names.includes(name)) {
  await import(new URL(`${name}/run.ts`, examples).href);
} else {
  console.error(`Usage: npm run example ${names.join("|")}`);
  process.exitCode = 2;
}
