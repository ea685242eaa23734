import { fileURLToPath } from "node:url";
import { installPackages } from "../../scripts/npm-example.ts";
import { pythonEnv } from "../../scripts/python-env.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const node = (adapter: string) => (): string[] => [process.execPath, here(adapter)];
const serve = (...args: string[]): string[] => [process.execPath, here("../../dist/invigil.cjs"), "serve", ...args];
const python = (adapter: string) => (): string[] =>
  serve("--python", pythonEnv(here("requirements.txt")), here(adapter));

/** For each suite, the command of a subject. */
export const RECIPES: Readonly<Record<string, () => string[]>> = {
  "bson-corpus": node("bson.js"),
  durations: node("durations.js"),
  jq: () => ["jq"],
  "language-server": () => [pythonEnv(here("requirements.txt")), "-m", "ruff", "server"],
  oauth: python("oauth.py"),
  "open-location-code": python("olc.py"),
  publicsuffix: node("psl.js"),
  purl: () => {
    installPackages(here("purl"));
    return serve(here("purl/adapter.mjs"));
  },
  "wpt-url": node("whatwg-url.js"),
  "yaml-test-suite": node("yaml.js"),
};

export const suiteOf = (name: string): string => here(`${name}.suite.${name === "oauth" ? "js" : "yaml"}`);

/** The recipes that read no checkout. */
export const SELF_CONTAINED: readonly string[] = ["durations", "language-server", "oauth"];

const TRANSPORTS: Readonly<Record<string, string>> = { jq: "command", "language-server": "lsp" };

/** What a recipe needs after its suite, if its subject has no adapter. */
export const flagsOf = (name: string): string[] => (TRANSPORTS[name] ? ["--transport", TRANSPORTS[name]] : []);
