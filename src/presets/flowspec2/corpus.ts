import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Document, InvigilError, type JsonObject, type Place, type SuiteContext } from "../../suite/module-api.ts";
import type { CtkCase } from "./ctk-case.ts";
import { heading, manifest } from "./manifest.ts";
import { unreadable, unwritable } from "./python-json.ts";
import { refuseAt, resolveSource } from "./source.ts";

/** The cases of a manifest, or of the one `*.ctk.json` in a folder, with the fixtures that they name read in. */
export async function* readCorpus(root: string, context: SuiteContext): AsyncGenerator<[CtkCase, () => Place]> {
  const path = manifestAt(root);
  const file = await readStrictFile(path, context);
  context.check(file, heading);
  const known = new Map<string, Document>();
  const fixtures = {
    root: dirname(realpathSync.native(path)),
    async read(name: string): Promise<Document> {
      if (!known.has(name)) known.set(name, await readStrictFile(name, context));
      return known.get(name) as Document;
    },
  };

  for (const [at, { source, turns = [], ...rest }] of context.check(file, manifest).cases.entries()) {
    const invalid = unwritable({ ...rest, turns } as JsonObject);
    if (invalid) refuseAt(file, ["cases", at, ...invalid.path], `a corpus cannot hold ${invalid.cause}`);
    const flow = await resolveSource(source, fixtures, (steps, message) =>
      refuseAt(file, ["cases", at, "source", ...steps], message),
    );
    yield [{ ...rest, source: flow, turns }, () => file.at(["cases", at])];
  }
}

function manifestAt(root: string): string {
  if (!statSync(root).isDirectory()) return root;
  const [only, ...others] = readdirSync(root)
    .filter((name) => /\.ctk\.json$/i.test(name))
    .sort();
  if (only !== undefined && others.length === 0) return join(root, only);
  const what = only === undefined ? "no file named *.ctk.json" : `several manifests: ${[only, ...others].join(", ")}`;
  const hint = "Give --root a CTK corpus's manifest, or the folder that holds it.";
  throw new InvigilError(`this folder has ${what}`, { place: { file: root }, hint });
}

/** Reads a file only if the CTK's own loader could. */
async function readStrictFile(path: string, context: SuiteContext): Promise<Document> {
  const document = await context.read(path, { strict: true });
  const invalid = unreadable(document.value);
  return invalid ? refuseAt(document, invalid.path, `a corpus cannot hold ${invalid.cause}`) : document;
}
