import { extname } from "node:path";
import type { Document, ReadOptions } from "../document.ts";
import { MIB } from "../files.ts";

/** `file` names the text in errors. */
export type Parser = (file: string, text: string, options: ReadOptions) => Document;

export interface TextFormat {
  readonly extensions: readonly string[];
  /** The default limit on a file's bytes, where it is lower than other formats'. */
  readonly maxFile?: number;
  load(): Promise<{ readonly parse: Parser }>;
}

export const TEXT_FORMATS = {
  json: { extensions: [".json", ".jsonc"], load: () => import("./json.ts") },
  jsonl: { extensions: [".jsonl", ".ndjson"], load: () => import("./jsonl.ts") },
  // YAML reads at about 1 MB a second, and takes a hundred times its size in memory.
  yaml: { extensions: [".yaml", ".yml"], maxFile: 8 * MIB, load: () => import("./yaml.ts") },
} satisfies Record<string, TextFormat>;

export type FormatName = keyof typeof TEXT_FORMATS;

/** The format that a file's extension stands for, if any. */
export function formatOf(file: string): FormatName | undefined {
  const extension = extname(file).toLowerCase();
  return (Object.keys(TEXT_FORMATS) as FormatName[]).find((name) => TEXT_FORMATS[name].extensions.includes(extension));
}
