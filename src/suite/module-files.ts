import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import * as z from "zod/mini";
import { checked, closed } from "../documents/check.ts";
import { InvigilError, isInvigilError, type Place, printPlace } from "../errors.ts";
import { decode } from "../files/encoding.ts";
import { readBytes, shownPath } from "../files/read.ts";
import { isObject, toJson } from "../json/index.ts";
import { checkedOptions, TEXT_OR_TEXTS } from "../settings/arguments.ts";
import type { SuiteContext } from "./define.ts";
import { findFiles } from "./import/find-files.ts";
import { readingShape } from "./import/format.ts";
import { dataReader, type Loading } from "./import/reading.ts";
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
  // A document's own places are already relative to the current folder.
  const shown = new Set([origin.file]);
  const inRoot = (path: string): string => {
    const named = resolve(root, path);
    shown.add(shownPath(named));
    // A missing file is left to the reader, whose message names it. A link in fetched data must not lead to a secret.
    if (!isAbsolute(path) && existsSync(named)) resolveInside(root, path, site.refuse);
    return named;
  };
  const bytes = (path: string): Buffer => {
    const content = readBytes(inRoot(path), options);
    leftOut.checkContent(inRoot(path), content);
    return content;
  };
  const placed = (place: Place): Place => {
    if (shown.has(place.file) || isAbsolute(place.file)) return place;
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
      text: (path) => decode(inRoot(path), bytes(path)),
      bytes,
    },
    placed,
    relocated(error) {
      if (!isInvigilError(error) || !error.place || !existsSync(resolve(root, error.place.file))) return error;
      const message = error.message.slice(printPlace(error.place).length).trimStart();
      return new InvigilError(message, { place: placed(error.place), hint: error.hint });
    },
  };
}
