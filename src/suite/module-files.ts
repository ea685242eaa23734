import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import * as z from "zod/mini";
import { checked, closed } from "../documents/check.ts";
import { InvigilError, isInvigilError, type Place, printPlace } from "../errors.ts";
import { decode } from "../files/encoding.ts";
import { readBytes, shownPath } from "../files/read.ts";
import { isObject, toJson } from "../json/index.ts";
import { TEXT_OR_TEXTS } from "../settings/argument-schemas.ts";
import { checkedOptions } from "../settings/arguments.ts";
import type { SuiteContext } from "./define.ts";
import { findFiles } from "./import/find-files.ts";
import { dataReader, type Loading } from "./import/reading.ts";
import { readingShape } from "./import/reading-format.ts";
import { RulePath } from "./import/rule-path.ts";
import { resolveInside } from "./source.ts";

export interface ModuleFiles {
  readonly readers: Pick<SuiteContext, "files" | "read" | "text" | "bytes">;
  /** A place that the module gave, with its file as the user would type it. */
  placed(place: Place): Place;
  /** The same for the place of an error. */
  relocated(error: unknown): unknown;
}

const readFormat = closed({ ...readingShape, strict: z.optional(z.boolean()) });

/** What a suite module can do with the files under its root. */
export function moduleFiles(origin: Place, loading: Loading): ModuleFiles {
  const { root, options, leftOut, warn } = loading;
  const site = new RulePath(() => origin);
  const named = new Set<string>();
  const inRoot = (path: string): string => {
    const file = resolve(root, path);
    named.add(file);
    try {
      // A link in fetched data must not lead to a secret.
      if (!isAbsolute(path)) resolveInside(root, path, site.refuse);
    } catch (error) {
      // A missing file is left to the reader, whose message names it.
      if (existsSync(file)) throw error;
    }
    return file;
  };
  const bytesOf = (file: string): Buffer => {
    const content = readBytes(file, options);
    leftOut.checkContent(file, content);
    return content;
  };
  // A document's own places are already relative to the current folder.
  const isShown = (file: string): boolean => named.has(resolve(file)) && shownPath(resolve(file)) === file;
  const placed = (place: Place): Place => {
    if (place.file === origin.file || isAbsolute(place.file) || isShown(place.file)) return place;
    const file = resolve(root, place.file);
    return existsSync(file) || !existsSync(place.file) ? { ...place, file: shownPath(file) } : place;
  };
  return {
    readers: {
      files(files, given) {
        const { exclude } = checkedOptions("context.files()", given, { exclude: TEXT_OR_TEXTS });
        return findFiles(root, { files, exclude }, site, leftOut).map(({ path }) => path);
      },
      async read(path, own) {
        if (isObject(own)) checked({ value: toJson(own), at: () => origin }, readFormat);
        const { strict, ...reading } = own ?? {};
        const read = await dataReader(reading, site, { ...loading, options: { ...options, strictJson: strict } });
        const document = await read(inRoot(path), path);
        document.warnings?.forEach(warn);
        for (const row of document.remarks ?? [])
          warn(`${printPlace(document.at([row]))}  this row holds units, a note or totals`);
        leftOut.noteDocument(document);
        return document;
      },
      text(path) {
        const file = inRoot(path);
        return decode(file, bytesOf(file));
      },
      bytes: (path) => bytesOf(inRoot(path)),
    },
    placed,
    relocated(error) {
      if (!isInvigilError(error) || !error.place || !existsSync(resolve(root, error.place.file))) return error;
      const message = error.message.slice(printPlace(error.place).length).trimStart();
      return new InvigilError(message, { place: placed(error.place), hint: error.hint });
    },
  };
}
