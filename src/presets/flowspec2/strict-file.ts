import { type Document, InvigilError, type Path, type SuiteContext } from "../../index.ts";
import { unreadable } from "./python-json.ts";

export function refuseAt(document: Document, path: Path, message: string): never {
  throw new InvigilError(message, { place: document.at(path) });
}

/** Reads a file only if the CTK's own loader could. */
export async function readStrictFile(path: string, context: SuiteContext): Promise<Document> {
  const document = await context.read(path, { strict: true });
  const invalid = unreadable(document.value);
  return invalid ? refuseAt(document, invalid.path, `a corpus cannot hold ${invalid.cause}`) : document;
}
