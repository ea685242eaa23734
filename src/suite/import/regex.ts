import { createContext, Script } from "node:vm";
import { type Document, placesIn } from "../../documents/document.ts";
import { messageOf, printPlace } from "../../errors.ts";
import { type Member, objectFrom } from "../../json/index.ts";
import { MIB } from "../../settings/setting.ts";
import { withLfLineEnds } from "../../text/line-ends.ts";
import { crlfRestorer, type Groups } from "./meant-crlf.ts";
import type { RulePath } from "./rule-path.ts";

/** A well-behaved expression reads a MiB in milliseconds. Each whole MiB adds a second. */
const SECONDS = 2;

// JavaScript also ends a line at U+2028 and U+2029, which test data holds on purpose.
const LINE_SYNTAX: Readonly<Record<string, string>> = { ".": "[^\\n]", "^": "(?<![^\\n])", $: "(?![^\\n])" };
const TOKEN = /\\[\s\S]|\[(?:\\[\s\S]|[^\]\\])*\]|[.^$]/g;

interface Match {
  /** At its first character that is not white space. */
  readonly start: number;
  readonly end: number;
  readonly groups: Groups;
}

/** Gives the function that reads a text as a list, with a map of the named groups of each match. */
export function regexReader(
  source: string,
  comment: string | undefined,
  site: RulePath,
): (file: string, text: string) => Document {
  const regex = compile(source, site);
  // Only a script's timeout can interrupt a match.
  const [script, context] = [new Script("work()"), createContext()];
  return (file, whole) => {
    const mixed = withLfLineEnds(whole);
    const isMixed = mixed.includes("\r\n") && mixed === whole;
    const text = isMixed ? mixed.replaceAll("\r\n", "\n") : mixed;
    const placeOf = placesIn(file, text);
    const matches: Match[] = [];
    const seconds = SECONDS + Math.floor(text.length / MIB);
    context.work = () =>
      isMixed
        ? findMatches(new RegExp(regex, `d${regex.flags}`), text, comment, matches, crlfRestorer(mixed))
        : findMatches(regex, text, comment, matches);
    try {
      script.runInContext(context, { timeout: seconds * 1000 });
    } catch (error) {
      const isSlow = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      const from = printPlace({ file, line: placeOf(matches.at(-1)?.end ?? 0).line });
      throw site.error(
        `this regular expression ${isSlow ? `did not finish within ${seconds} s` : "ran out of stack"}, from ${from} on`,
        "A repetition inside another, such as (\\w+ ?)+, can match in countless ways. Leave it only one.",
      );
    }
    return {
      value: matches.map(({ groups }) =>
        objectFrom(Object.entries(groups).filter(([, part]) => part !== undefined) as Member[]),
      ),
      warnings: findPadded(text, matches).map(
        (start) => `${printPlace(placeOf(start))}  every line ends in white space, which is now part of this record`,
      ),
      unmatchedLines: findUntouched(text, matches, comment).map((start) => placeOf(start).line as number),
      at: ([item]) => placeOf(matches[Number(item)]?.start ?? 0),
    };
  };
}

function compile(written: string, site: RulePath): RegExp {
  // The flag u refuses needless escapes such as \-, and accepts the same characters by number.
  const strict = written.replace(/\\([\s\S])/g, (escaped, mark: string) =>
    /[ -/:-@[-`{-~]/.test(mark) ? `\\x${mark.charCodeAt(0).toString(16)}` : escaped,
  );
  const [source, flags] = isValid(strict, "gu") ? [strict, "gu"] : [written, "g"];
  // Without that flag, JavaScript reads an escape that it doesn't know as a plain letter.
  const escapes = flags === "g" ? (source.match(/\\[pPu]\{|\\[\s\S]/g) ?? []) : [];
  const foreign =
    escapes.find((token) => /^\\(?![bBcdDfknrsStuvwWx]|.\{)[a-zA-Z]/.test(token)) ??
    written.match(TOKEN)?.find((token) => /^\[\^?\[:/.test(token));
  if (foreign) throw site.error(`JavaScript's regular expressions have no ${foreign}`, "^ and $ are a line's ends.");
  const unicode = escapes.find((token) => token.length > 2);
  if (unicode) {
    const hint = "Check what is in its braces, and put a backslash before each {, } or ] that stands for itself.";
    throw site.error(`${unicode}…} needs an expression that is valid under the flag u, and this one is not`, hint);
  }
  try {
    new RegExp(source, flags);
  } catch (error) {
    throw site.error(messageOf(error), source.includes("(?P<") ? "A named group is written (?<name>…)." : undefined);
  }
  if (new RegExp(`|${source}`, flags).exec("")?.groups === undefined) {
    throw site.error("this regular expression has no named group", "Each field of a record is one: (?<name>…).");
  }
  return new RegExp(
    source.replace(TOKEN, (token) => LINE_SYNTAX[token] ?? token),
    flags,
  );
}

function isValid(source: string, flags: string): boolean {
  try {
    return Boolean(new RegExp(source, flags));
  } catch {
    return false;
  }
}

/** Adds to `matches` as it goes, so that they show how far it came if it is interrupted. */
function findMatches(
  regex: RegExp,
  text: string,
  comment: string | undefined,
  matches: Match[],
  groupsOf = ({ groups }: RegExpExecArray): Groups => groups ?? {},
): void {
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    const start = match.index + Math.max(match[0].search(/\S/), 0);
    if (comment !== undefined && text.startsWith(comment, text.lastIndexOf("\n", start) + 1)) {
      regex.lastIndex = text.indexOf("\n", start) + 1 || text.length + 1;
    } else if (/[^\n]/.test(match[0])) {
      matches.push({ start, end: regex.lastIndex, groups: groupsOf(match) });
    } else if (match[0] === "") {
      regex.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
    }
  }
}

/** The offsets of the lines that no match touches, other than blank lines and comments. */
function findUntouched(text: string, matches: readonly Match[], comment: string | undefined): number[] {
  const starts: number[] = [];
  let next = 0;
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    while ((matches[next]?.end ?? Infinity) <= index) next++;
    const isTouched = (matches[next]?.start ?? Infinity) < index + line.length;
    if (!isTouched && line.trim() !== "" && !(comment && line.startsWith(comment))) starts.push(index);
  }
  return starts;
}

/** A space at the end of some lines may be what is tested. At the end of all, it came with copying. */
function findPadded(text: string, matches: readonly Match[]): number[] {
  if (matches.length < 2 || /\S(?:\n|$)/.test(text)) return [];
  const padded = matches.find(({ groups }) => Object.values(groups).some((part) => /[ \t]$/.test(part ?? "")));
  return padded ? [padded.start] : [];
}
