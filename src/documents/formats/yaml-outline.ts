import * as yaml from "yaml";
import { once } from "../../once.ts";
import { type Entry, type Outline, skip } from "../document.ts";

type Node = yaml.ParsedNode;

const BEFORE_ITEM = /(?:[\s,]|#[^\r\n]*)*/y;
const UP_TO_VALUE = /\s*:?/y;

/** `aliased` are the nodes that an alias repeats. */
export function yamlOutline(text: string, node: Node | null, aliased: ReadonlySet<unknown>): Outline | undefined {
  if (!yaml.isMap(node) && !yaml.isSeq(node)) return undefined;
  const entries = new Map<string, Entry>();
  const add = (name: string, start: number, valueStart: number, value: Node | null): number => {
    const end = value ? Math.max(endOf(value), valueStart) : valueStart;
    const inside = once(() => yamlOutline(text, value, aliased));
    entries.set(name, { start, valueStart, end, inFlow: node.flow === true, shared: aliased.has(value), inside });
    return end;
  };
  if (yaml.isMap(node)) {
    for (const { key, value } of node.items) {
      add(yaml.isScalar(key) ? key.source : "", key.range[0], skip(UP_TO_VALUE, text, key.range[1]), value);
    }
  } else {
    let end = node.range[0] + (node.flow ? 1 : 0);
    for (const [at, item] of node.items.entries()) {
      // The parser's range leaves out an item's dash, anchor and tag.
      const start = skip(BEFORE_ITEM, text, end);
      end = add(String(at), start, start, item);
    }
  }
  return { style: node.flow ? "flow" : "block", start: node.range[0], entries };
}

/** Where a node's value ends. The parser's range for a block includes the comments that follow it. */
function endOf(node: Node): number {
  if (yaml.isSeq(node) && !node.flow) return endOf(node.items.at(-1) as Node);
  const last = yaml.isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOf(last.value ?? last.key) : node.range[1];
}
