import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../../support/invigil.ts";

export const GUIDES = readdirSync(join(PROJECT, "docs/guides")).map((name) => `docs/guides/${name}`);

/** A file to write or add to, a block that is only shown, or a command, which may go on after a backslash. */
const STEP =
  /(?:(?<verb>Write|Add to) `(?<file>[^`]+)`:\n\n)?^```(?<language>\w+)\n(?<text>.*?)^```|^ {4}(?<command>(?:\\\n|[^\n])+)/gms;

/** The languages of files and of output. A block in any other may hold commands. */
const LANGUAGES = ["diff", "go", "java", "js", "json", "markdown", "python", "rust", "text", "toml", "ts", "yaml"];

/** Code in a sentence that starts as a command does: with a program's name, and then a space. */
const MENTION = /^(?:\$ )?(?:\w+=\S* )*[\w./][\w./-]* \S/;

/** A page's steps, its indented commands, and the commands that it mentions in a sentence or a workflow. */
export function parsePage(page) {
  const steps = Array.from(page.matchAll(STEP), ({ groups }) => groups);
  const prose = page.replace(STEP, "");
  const unread =
    /^(?:[ >]*(?:```|~~~)| {0,3}\t|> {5}).*/m.exec(prose)?.[0] ??
    steps.find(({ language }) => language && !LANGUAGES.includes(language))?.text;
  if (unread !== undefined) throw new Error(`No test reads this block. Indent a command by four spaces:\n${unread}`);
  const spans = Array.from(prose.matchAll(/`([^`]+)`/g), ([, code]) => code.replace(/\s+/g, " "));
  const workflows = steps.flatMap(({ language, text }) =>
    language === "yaml" ? Array.from(text.matchAll(/^[ -]*run: (.*)/gm), ([, line]) => line) : [],
  );
  return {
    steps,
    commands: steps.flatMap(({ command }) => command ?? []),
    mentions: [...spans.filter((code) => MENTION.test(code)), ...workflows],
  };
}

export const readPage = (path) => parsePage(readFileSync(join(PROJECT, path), "utf8"));

/** An example needs a clone of the project, so retries-example.interop.test.ts runs it for the guide. */
export const isExample = (command) => command.startsWith("npm run example ");
