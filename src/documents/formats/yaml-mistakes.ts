import * as yaml from "yaml";

/** YAML 1.2 reads 0123 as 123, and YAML 1.1 as 83. A person who types it means a code, such as a postal one. */
export const hasLeadingZero = (node: unknown): boolean =>
  isPlain(node) && typeof node.value === "number" && !node.tag && /^[-+]?0\d/.test(node.source);

/** Returns a warning for a node that is valid YAML but almost surely not what its writer meant. */
export function findLikelyMistake(node: yaml.ParsedNode): string | undefined {
  if (isPlain(node) && /^[“„‘].*[”“’]$/s.test(node.source)) {
    return "these curly quotes are part of the text. To quote it, use straight ones";
  }
  if (isPlain(node) && hasLeadingZero(node)) {
    const number = node.source.replace(/0+(?=\d)/, "");
    return `${node.source} has a leading zero, so it is text wherever text can stand. Write "${node.source}", or ${number} for the number`;
  }
  // A lone "!" is of use only before what would otherwise not be text.
  if (isPlain(node) && node.tag === "!" && !/^(?:[-+.\d~]|(?:true|false|null)$)/i.test(node.source)) {
    return 'the "!" before this is a YAML tag, and not part of the text. Text that starts with "!" needs quotes';
  }
  if (!yaml.isMap(node)) return undefined;
  for (const { key, value } of node.items) {
    if (!isPlain(key)) continue;
    if (key.source === "<<") return 'YAML 1.2 has no merge keys, so "<<" is an ordinary key here';
    if (node.flow && value === null) {
      const fix = key.source.includes(":") ? "A colon needs a space after it" : "Text with a comma needs quotes";
      return `${JSON.stringify(key.source)} is read as a key with no value. ${fix}`;
    }
  }
  return undefined;
}

const isPlain = (node: unknown): node is yaml.Scalar.Parsed => yaml.isScalar(node) && node.type === "PLAIN";

const HINTS: Readonly<Record<string, string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'Text that holds ": " needs quotes.',
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_DQ_ESCAPE: "In double quotes a backslash starts an escape. Use single quotes for text with backslashes.",
  BAD_ALIAS: 'Text that starts with "*" needs quotes.',
};

/** The likely cause of a syntax error. The parser often reports it far from the pasted text that caused it. */
export function yamlHint(error: yaml.YAMLError, text: string): string | undefined {
  const lineOf = (offset: number): number => text.slice(0, offset).split("\n").length;
  const space = /^[ \t-]*(?:\w+:)?\u00a0/m.exec(text);
  if (space) return `Line ${lineOf(space.index)} has a non-breaking space where YAML needs a plain one.`;
  const fence = /^```/m.exec(text);
  if (fence) return `Line ${lineOf(fence.index)} is a Markdown code fence. Remove it.`;
  return HINTS[error.code];
}
