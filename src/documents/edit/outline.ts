import * as yaml from "yaml";
import { HIGHEST_MAX_DEPTH, Reader } from "../../json/parse.ts";
import { parseYaml } from "../formats/yaml.ts";

/** Where the members of a map, or the items of a list, lie in a text. */
export interface Outline {
  readonly style: "block" | "flow";
  readonly start: number;
  readonly entries: readonly Entry[];
}

export interface Entry {
  /** Undefined for an item. */
  readonly name: string | undefined;
  readonly start: number;
  /** The end of the value, before any comment. */
  readonly end: number;
  /** An alias elsewhere repeats this value, so a change to it would show there too. */
  readonly shared: boolean;
  /** Undefined for a scalar or an alias. */
  inside(): Outline | undefined;
}

export function jsonOutline(text: string, from = 0): Outline | undefined {
  const reader = new Reader(text, { lenient: true, maxDepth: HIGHEST_MAX_DEPTH });
  const next = (): string => {
    reader.skipSpace();
    return text.charAt(reader.at);
  };
  reader.at = from;
  const opener = next();
  if (opener !== "{" && opener !== "[") return undefined;
  const opened = reader.at++;
  const entries: Entry[] = [];
  while (!"]}".includes(next())) {
    const start = reader.at;
    const name = opener === "{" ? (reader.value(0) as string) : undefined;
    if (name !== undefined && next() === ":") reader.at++;
    const valueStart = reader.at;
    reader.value(0);
    entries.push({ name, start, end: reader.at, shared: false, inside: () => jsonOutline(text, valueStart) });
    if (next() === ",") reader.at++;
  }
  return { style: "flow", start: opened, entries };
}

type Node = yaml.ParsedNode;

export function yamlOutline(text: string): Outline | undefined {
  const document = parseYaml(text.includes("\n") ? text : text.replaceAll("\r", "\n"));
  const aliased = new Set<string | undefined>();
  yaml.visit(document, { Alias: (_, { source }) => void aliased.add(source) });

  const entryOf = (name: string | undefined, head: Node, value: Node): Entry => ({
    name,
    start: head.range[0],
    end: endOf(value),
    shared: aliased.has(value.anchor),
    inside: () => outlineOf(value),
  });
  const outlineOf = (node: Node | null): Outline | undefined => {
    if (!yaml.isMap(node) && !yaml.isSeq(node)) return undefined;
    const entries = yaml.isMap(node)
      ? node.items.map(({ key, value }) => entryOf(yaml.isScalar(key) ? key.source : undefined, key, value ?? key))
      : node.items.map((item) => entryOf(undefined, item, item));
    return { style: node.flow ? "flow" : "block", start: node.range[0], entries };
  };
  return outlineOf(document.contents);
}

/** The parser lets a block run on over the comments that follow it. */
function endOf(node: Node): number {
  if (yaml.isSeq(node) && !node.flow) return endOf(node.items.at(-1) as Node);
  const last = yaml.isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOf(last.value ?? last.key) : node.range[1];
}
