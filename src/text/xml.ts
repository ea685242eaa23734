import { visible } from "./visible.ts";

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};

/** Writes what `marks` matches as a reference. It may match only `&`, `<`, `>` and the two quotes. */
export const escapeMarks = (text: string, marks: RegExp): string =>
  text.replace(marks, (mark) => ENTITIES[mark] as string);

/** Text for an element or a quoted attribute, in XML or HTML. `visible` leaves nothing that either forbids. */
export const xml = (text: string): string => escapeMarks(visible(text), /[&<>"]/g);
