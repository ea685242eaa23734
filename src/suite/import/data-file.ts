import { lstatSync } from "node:fs";
import { resolve } from "node:path";
import type { Document } from "../../documents/document.ts";
import { InvigilError, type Place } from "../../errors.ts";
import { pathWithin, readBytes, shownPath } from "../../files/read.ts";
import type { Json } from "../../json/index.ts";
import { once } from "../../once.ts";
import { textOf } from "../../text/bytes.ts";
import { resolveInside } from "../source.ts";
import type { FileNames } from "./find-files.ts";
import { dataReader, type Loading } from "./reading.ts";
import type { Reading } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";

export type BoundValue = Json | Uint8Array;

export const FILE_NAMES: readonly string[] = ["path", "dir", "name", "stem", "slug", "folders"];
export const FILE_CONTENTS: readonly string[] = ["text", "bytes", "content", "data"];

/** Runs `work` now, but throws its error only if the result is used. */
export async function failingOnUse<T>(work: () => Promise<T>): Promise<() => T> {
  try {
    const result = await work();
    return () => result;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

/** One of a suite's own files, as bindings see it. */
export interface DataFile {
  readonly names: FileNames;
  readonly place: Place;
  /** Its document has only the line that is being read. */
  readonly isStreamed?: true;
  /** Its data comes from a reader module. */
  readonly isFromReader?: boolean;
  /** Only of a file that was opened as data. */
  document(): Document;
  /** Undefined for the content of a file that is not there. */
  field(name: string): BoundValue | undefined;
}

/** An unreadable file does not count as absent, since the choice of oracle may depend on whether it exists. */
function isAbsent(path: string): boolean {
  try {
    lstatSync(path);
    return false;
  } catch (error) {
    return ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");
  }
}

export type FileOpener = (names: FileNames, asData: boolean, site: RulePath) => Promise<DataFile>;

/** `readingSite` is where `reading` is written. */
export async function fileOpener(reading: Reading, readingSite: RulePath, loading: Loading): Promise<FileOpener> {
  const { root, options, leftOut } = loading;
  const read = await dataReader(reading, readingSite, loading);
  return async (names, asData, site) => {
    const named = resolve(root, names.path);
    const place = { file: shownPath(named) };
    const exists = pathWithin(root, named) === undefined || !isAbsent(named);
    if (exists) resolveInside(root, names.path, site.refuse);
    else leftOut.noteSubmodules(named);
    const document = await failingOnUse<Document>(async () =>
      exists && asData ? read(named, names.path) : { value: null, at: () => place },
    );
    const warned = once(() => {
      document().warnings?.forEach(loading.warn);
      leftOut.noteDocument(document());
      return document();
    });
    const field = (name: string): BoundValue | undefined => {
      if (FILE_NAMES.includes(name)) return names[name as keyof FileNames];
      if (!exists) return undefined;
      if (name === "data") return warned().value;
      const bytes = readBytes(named, options);
      leftOut.checkContent(named, bytes);
      const text = name === "bytes" ? undefined : textOf(bytes);
      if (text !== undefined || name !== "text") return text ?? bytes;
      const hint = 'Bind its "content" in place of its "text": that is text where it can be, and bytes otherwise.';
      throw new InvigilError("is not UTF-8 text", { place, hint });
    };
    return { names, place, isFromReader: reading.read !== undefined, document: warned, field };
  };
}
