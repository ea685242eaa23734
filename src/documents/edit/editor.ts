import { existsSync } from "node:fs";
import { InvigilError, isInvigilError } from "../../errors.ts";
import { decode, encodeLike } from "../../files/encoding.ts";
import { checkSize, isModule, readBytes, shownPath } from "../../files/read.ts";
import { canonicalJson, type Json, type JsonObject, membersOf, type Path, prettyJson } from "../../json/index.ts";
import type { Document, Outline, ReadOptions } from "../document.ts";
import { formatOf, type Parser, TEXT_FORMATS } from "../formats/table.ts";
import { withFormatLimit } from "../read.ts";
import { blockLines } from "./block.ts";
import { jsonSpans, keepingComments, type Scanner } from "./comments.ts";
import { type Edit, editedData, splicesFor } from "./edits.ts";
import { type EditedText, isBreak, lineBreakOf, spliced } from "./splice.ts";
import { WIDTH } from "./yaml-text.ts";

export interface EditorOptions extends ReadOptions {
  /** A new value that would run past this column is spread over several lines. With 0, each item of a list gets one. */
  readonly width?: number;
}

/** The syntax in which a file of this name is written. */
export function syntaxFor(file: string): EditedText["syntax"] {
  const format = formatOf(file) ?? "yaml";
  if (format === "json" || (format === "yaml" && !isModule(file))) return format;
  const hint = "End its name with .yaml or .json.";
  throw new InvigilError("cannot be written as JSON or YAML", { place: { file }, hint });
}

/**
 * Changes a JSON or YAML file by splicing its text, so that all else stays as it is, and every comment. Each new text is
 * read back, and is refused unless it holds exactly what was meant.
 */
export class Editor {
  readonly file: string;
  /** The file as it was opened. Undefined if there was none, or if it is to be replaced whole. */
  readonly original: Buffer | undefined;
  private readonly parse: Parser;
  private readonly scan: Scanner;
  private readonly options: EditorOptions;
  private text: string;
  private current: Document;

  /** A file that is absent or empty starts as `ifNew`. */
  static async open(file: string, ifNew: JsonObject, options: EditorOptions): Promise<Editor> {
    const original = existsSync(file) ? readBytes(file, withFormatLimit(file, options)) : undefined;
    return Editor.create(file, ifNew, options, original);
  }

  static async create(file: string, data: JsonObject, options: EditorOptions, original?: Buffer): Promise<Editor> {
    const { parse } = await TEXT_FORMATS[syntaxFor(file)].load();
    const scan = syntaxFor(file) === "json" ? jsonSpans : (await import("./yaml-spans.ts")).yamlSpans;
    return new Editor(file, original, data, { parse, scan }, { ...withFormatLimit(file, options), repeats: "refuse" });
  }

  private constructor(
    file: string,
    original: Buffer | undefined,
    ifNew: JsonObject,
    { parse, scan }: { readonly parse: Parser; readonly scan: Scanner },
    options: EditorOptions,
  ) {
    [this.file, this.original, this.parse, this.scan, this.options] = [file, original, parse, scan, options];
    if (original?.length) {
      this.text = decode(file, original);
      this.current = this.document();
    } else {
      this.text =
        syntaxFor(file) === "json" ? `${prettyJson(ifNew)}\n` : blockLines(this.source(""), membersOf(ifNew), 0);
      this.current = this.readBack(this.text, ifNew);
    }
  }

  get data(): Json {
    return this.current.value;
  }

  /** The current text, parsed again so that the caller may change the data. */
  document(): Document {
    return this.parse(shownPath(this.file), this.text, this.options);
  }

  /** False if the path goes through a YAML alias, or an alias repeats its value, a part of it or an ancestor. */
  canEdit(path: Path): boolean {
    let parent = this.current.outline?.();
    for (const step of path) {
      const entry = parent?.entries.get(String(step));
      if (parent === undefined || entry?.shared) return false;
      parent = entry?.inside();
    }
    return ![...(parent?.entries.values() ?? [])].some(({ shared }) => shared);
  }

  /** Paths are those of the text before the call, and none may lie inside another. */
  apply(edits: readonly Edit[]): void {
    if (edits.length === 0) return;
    const missing = isBreak(this.text.at(-1)) ? "" : lineBreakOf(this.text);
    const source = this.source(this.text + missing);
    const splices = splicesFor(source, this.current.outline?.() as Outline, edits);
    const whole = spliced(source.text, keepingComments(source.text, splices, this.scan));
    const text = missing === "" ? whole : whole.replace(/(?:\r\n?|\n)$/, "");
    this.current = this.readBack(text, editedData(this.current.value, edits));
    this.text = text;
  }

  bytes(text: string = this.text): Buffer {
    return encodeLike(this.original, text);
  }

  private source(text: string): EditedText {
    return { text, syntax: syntaxFor(this.file), width: this.options.width ?? WIDTH };
  }

  private readBack(text: string, meant: Json): Document {
    const refusal = (cause: string, hint: string | undefined): InvigilError =>
      new InvigilError(`is left as it was, since its new text ${cause}`, {
        place: { file: shownPath(this.file) },
        hint,
      });
    let document: Document;
    try {
      checkSize("", this.bytes(text).length, this.options);
      document = this.parse("", text, this.options);
    } catch (error) {
      if (!isInvigilError(error)) throw error;
      const [, alias] = /the alias (\S+) has no anchor/.exec(error.message) ?? [];
      if (alias === undefined) throw refusal(`could not be read back: ${error.message.trim()}`, error.hint);
      throw refusal(
        `would lose the anchor of the alias ${alias}`,
        `Write the value out in place of ${alias}, and try again.`,
      );
    }
    if (canonicalJson(document.value) === canonicalJson(meant)) return document;
    throw refusal("would not parse to the intended data", "An anchor inside a changed part can cause this.");
  }
}
