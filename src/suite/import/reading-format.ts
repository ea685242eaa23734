import * as z from "zod/mini";
import { optional, word } from "../../documents/check.ts";
import { FORMAT_NAMES } from "../../documents/formats/table.ts";

export const readingShape = {
  as: optional(z.enum(FORMAT_NAMES), "The files' format. The default is that of the extension."),
  columns: optional(z.array(word).check(z.minLength(1)), "The names of a table's columns, if it has no header."),
  separator: optional(word, "What separates a table's cells."),
  comment: optional(word, "Lines that start with this are left out."),
  regex: optional(word, "A regular expression. Each match is a record of its named groups."),
  read: optional(word, "A module, relative to this file, whose default export maps (text, path) to data."),
};
