import { extname, resolve } from "node:path";
import { InvigilError } from "../../errors.ts";
import { decode } from "../../files/encoding.ts";
import { readBytes, shownPath } from "../../files/read.ts";
import { findFiles } from "../import/find-files.ts";
import type { Loading } from "../import/reading.ts";
import type { RulePath } from "../import/rule-path.ts";
import { resolveInside } from "../source.ts";
import type { ProseSource } from "./definition.ts";
import type { ProseFile } from "./find.ts";

type Format = NonNullable<ProseSource["as"]>;

const READERS = {
  markdown: async () => (await import("./markdown.ts")).readMarkdown,
  text: async () => (await import("./plain-text.ts")).readPlainText,
} satisfies Record<Format, unknown>;

function formatOf(path: string, site: RulePath): Format {
  if (/^\.(?:mdx?|markdown|mdown|mkd)$/i.test(extname(path))) return "markdown";
  if (/^(?:\.te?xt)?$/i.test(extname(path))) return "text";
  const hint = 'If it is one of them, add "as: markdown" or "as: text". If not, convert it first.';
  throw site.error(`${JSON.stringify(path)} is not named as Markdown or plain text is`, hint);
}

/** `site` is that of the key `prose`. */
export async function readProse(
  { prose, exclude, as }: ProseSource,
  site: RulePath,
  { root, options, leftOut }: Loading,
): Promise<ProseFile[]> {
  const files: ProseFile[] = [];
  for (const { path } of findFiles(root, { files: prose, exclude }, site, leftOut)) {
    const read = await READERS[as ?? formatOf(path, site)]();
    const whole = resolve(root, path);
    resolveInside(root, path, site.refuse);
    const text = decode(whole, readBytes(whole, options)).replace(/\r\n?/g, "\n");
    const file = shownPath(whole);
    try {
      files.push({ path, file, blocks: read(text, file) });
    } catch (error) {
      throw error instanceof RangeError ? new InvigilError("is nested too deeply", { place: { file } }) : error;
    }
  }
  return files;
}
