import { basename, dirname, join, resolve, sep } from "node:path";
import { Editor } from "../documents/edit/editor.ts";
import { pathWithin } from "../files/read.ts";
import { type JsonObject, toJson } from "../json/index.ts";
import type { Case } from "../judge/case.ts";
import type { Project } from "../project/project.ts";
import { SUITE_FORMAT } from "../suite/format.ts";
import type { Suite } from "../suite/suite.ts";

/** Writes cases that were derived from `suite`, with its settings. Returns the name of a backup, if the file differed. */
export async function writeGeneratedSuite(
  { files, options, listener }: Project,
  file: string,
  suite: Suite,
  {
    name,
    description,
    cases,
  }: { readonly name: string; readonly description: string; readonly cases: readonly Case[] },
): Promise<string | undefined> {
  const { resources: from, dialect, stdout } = suite.wire;
  const folder = dirname(resolve(file));
  // A suite file may only name a folder inside its own, so one that lies elsewhere is copied.
  const inside = from && pathWithin(folder, from);
  const resources = from && (inside === undefined ? `${basename(file)}.resources` : inside.replaceAll(sep, "/") || ".");
  const schemas = Object.entries(suite.inputSchemas ?? {}).filter(([kind]) => cases.some((each) => each.kind === kind));
  const parts = [dialect && "protocol", suite.judge && "judge"].filter(Boolean).join(" and the ");
  const lacking = parts && `is a plain suite file: it lacks the ${parts} of ${suite.name}`;
  const data = toJson({
    format: SUITE_FORMAT,
    name,
    description: lacking ? `${description} This ${lacking}.` : description,
    stdout,
    isolate: suite.isolate,
    resources,
    inputSchemas: schemas.length > 0 ? Object.fromEntries(schemas) : undefined,
    capturedCalls: suite.capturedCalls,
    cases,
  }) as JsonObject;
  const bytes = (await Editor.create(file, data, options)).bytes();
  if (from && resources && inside === undefined) files.copyFolder(from, join(folder, resources));
  if (lacking) listener.warn(`${file} ${lacking}`);
  return files.replaceKeepingCopy(file, bytes);
}
