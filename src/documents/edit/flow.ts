import { prettyJson } from "../../json/index.ts";
import { type Entry, skip } from "../document.ts";
import type { CollectionStyle, EditedText, NewEntry, Splice } from "./splice.ts";
import { indentAt, insertion, removal } from "./splice.ts";
import { fits, flowText } from "./yaml-text.ts";

const SPACE_AND_COMMENTS = /(?:\s|(?:#|\/\/)[^\r\n]*|\/\*[\s\S]*?\*\/)*/y;
const REST_OF_LINE = /[ \t]*,?[ \t]*(?:(?:#|\/\/)[^\r\n]*)?(?:\r\n?|\n)/y;
const SPACES = /[ \t]*/y;

/** Maps in `{ }` and lists in `[ ]`, of JSON or YAML. */
export const flow: CollectionStyle = {
  addAfter(source, _, entry, added) {
    const { text } = source;
    const indent = indentAt(text, entry.start);
    const entries = (indent === undefined ? " " : `\n${indent}`) + flowEntries(source, added, indent);
    // A comment at the end of the line stays with the entry that it is about.
    const comment = indent === undefined ? null : /^[ \t]*(,?)[ \t]*(?:#|\/\/).*/.exec(restOfLine(text, entry));
    if (comment === null) return [insertion(entry.end, `,${entries}`)];
    const end = entry.end + comment[0].length;
    return comment[1] ? [insertion(end, `${entries},`)] : [insertion(entry.end, ","), insertion(end, entries)];
  },

  replace(source, _, { start, end }, added) {
    return [{ start, end, text: flowEntries(source, added, indentAt(source.text, start)) }];
  },

  remove({ text }, parent, removed) {
    const commaAfter = (entry: Entry | undefined): Splice[] => {
      const at = entry ? skip(SPACE_AND_COMMENTS, text, entry.end) : -1;
      if (text[at] !== ",") return [];
      const next = skip(SPACES, text, at + 1);
      return [removal(at, /[#/]/.test(text.charAt(next)) ? at + 1 : next)];
    };
    const splices = [...removed].flatMap((entry) => {
      const [indent, rest] = [indentAt(text, entry.start), restOfLine(text, entry)];
      const whole =
        indent !== undefined && rest !== ""
          ? removal(entry.start - indent.length, entry.end + rest.length)
          : removal(entry.start, entry.end);
      return [whole, ...commaAfter(entry)];
    });
    // JSON allows no comma after the last entry.
    const all = [...parent.entries.values()];
    const last = all.at(-1) as Entry;
    if (!removed.has(last) || commaAfter(last).length > 0) return splices;
    return [...splices, ...commaAfter(all.findLast((entry) => !removed.has(entry)))];
  },
};

/** What follows an entry up to the next line, if that is only a comma or a comment. */
const restOfLine = (text: string, { end }: Entry): string => text.slice(end, skip(REST_OF_LINE, text, end));

/** With an `indent`, each entry has a line of its own. */
export function flowEntries(
  { syntax, width }: EditedText,
  added: readonly NewEntry[],
  indent: string | undefined,
): string {
  const entries = added.map(([name, value]) => {
    const key = name === undefined ? "" : `${flowText(name, syntax)}: `;
    const isOneLine =
      syntax === "yaml" || indent === undefined || fits(value, indent.length + key.length, width, syntax);
    return key + (isOneLine ? flowText(value, syntax) : prettyJson(value, indent));
  });
  return entries.join(indent === undefined ? ", " : `,\n${indent}`);
}
