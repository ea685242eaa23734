import { extname } from "node:path";
import type { Json } from "../../json/index.ts";
import { MIB } from "../../settings/setting.ts";
import type { Document, FormatOptions } from "../document.ts";

/** `file` names the text in errors. */
export type Parser = (file: string, text: string, options: FormatOptions) => Document;

export interface TextFormat {
  readonly extensions: readonly string[];
  /** The default limit on a file's bytes, where it is lower than other formats'. */
  readonly maxFile?: number;
  load(): Promise<{ readonly parse: Parser }>;
}

export const TEXT_FORMATS = {
  json: { extensions: [".json", ".jsonc"], load: () => import("./json.ts") },
  jsonl: { extensions: [".jsonl", ".ndjson"], load: () => import("./jsonl.ts") },
  "json-stream": { extensions: [], load: () => import("./json-stream.ts") },
  // YAML reads at about 1 MB a second, and takes a hundred times its size in memory.
  yaml: { extensions: [".yaml", ".yml"], maxFile: 8 * MIB, load: () => import("./yaml.ts") },
  "yaml-stream": {
    extensions: [],
    maxFile: 8 * MIB,
    load: async () => ({ parse: (await import("./yaml.ts")).parseStream }),
  },
  // The syntax tree, with a token for each comma, is as large as YAML's.
  toml: { extensions: [".toml"], maxFile: 8 * MIB, load: () => import("./toml.ts") },
  csv: { extensions: [".csv"], load: () => import("./csv.ts") },
  tsv: { extensions: [".tsv"], load: async () => ({ parse: (await import("./csv.ts")).parseTabs }) },
} satisfies Record<string, TextFormat>;

export type FormatName = keyof typeof TEXT_FORMATS;

export const FORMAT_NAMES = Object.keys(TEXT_FORMATS) as FormatName[];

/** The format that a file's extension stands for, if any. */
export function formatOf(file: string): FormatName | undefined {
  const extension = extname(file).toLowerCase();
  return FORMAT_NAMES.find((name) => (TEXT_FORMATS[name] as TextFormat).extensions.includes(extension));
}

/**
 * Loads a format's library, and gives a synchronous parser for text that is a value: a field, or an answer.
 * It throws an `InvigilError` whose message starts with `text:LINE:COLUMN`.
 */
export async function loadValueParser(name: FormatName, maxDepth?: number): Promise<(text: string) => Json> {
  const { parse } = await TEXT_FORMATS[name].load();
  return (text) => parse("text", text, { exact: true, maxDepth }).value;
}
