import { groupBy } from "../../group-by.ts";
import type { Json, JsonObject, Path } from "../../json/index.ts";
import { isArray, isObject, membersOf, objectFrom, valueAt } from "../../json/index.ts";
import type { Entry, Outline } from "../document.ts";
import { afterEntry, block, blockLines, columnOf } from "./block.ts";
import { flow, flowEntries } from "./flow.ts";
import { type EditedText, indentAt, insertion, type NewEntry, removal, type Splice } from "./splice.ts";

// What each edit means for a document's data, and for its text.

export type Edit =
  /** Sets a member. A new one comes last, or before the member that `before` names. */
  | { readonly type: "set"; readonly path: Path; readonly value: Json; readonly before?: string }
  /** Adds items to the list that is a member. The member may be null or absent. */
  | { readonly type: "append"; readonly path: Path; readonly items: readonly Json[] }
  /** Puts any number of items in the place of one. */
  | { readonly type: "replace"; readonly path: Path; readonly items: readonly Json[] };

const STYLES = { block, flow };

const byStep = (edits: readonly Edit[], depth: number): Map<string, [Edit, ...Edit[]]> =>
  groupBy(edits, ({ path }) => String(path[depth]));
const asItems = (items: readonly Json[]): NewEntry[] => items.map((item) => [undefined, item]);

/** The data after the edits, whose paths share their first `depth` steps. */
export function editedData(data: Json, edits: readonly Edit[], depth = 0): Json {
  const steps = byStep(edits, depth);
  const after = (step: string, old: Json | undefined): readonly Json[] => {
    const own = steps.get(step);
    if (own === undefined) return [old as Json];
    const [edit] = own;
    if (edit.path.length > depth + 1) return [editedData(old as Json, own, depth + 1)];
    if (edit.type === "append") return [[...(isArray(old) ? old : []), ...edit.items]];
    return edit.type === "set" ? [edit.value] : edit.items;
  };
  if (isArray(data)) return data.flatMap((item, at) => after(String(at), item));
  const names = new Set([...Object.keys(data as JsonObject), ...steps.keys()]);
  return objectFrom([...names].map((name) => [name, after(name, valueAt(data, [name]))[0] as Json]));
}

/** The splices that make the edits inside a map or list. `holder` is the entry whose value that is. */
export function splicesFor(
  source: EditedText,
  parent: Outline,
  edits: readonly Edit[],
  depth = 0,
  holder?: Entry,
): Splice[] {
  const style = STYLES[parent.style];
  const removed = new Set<Entry>();
  // Where a value and its parent end together, the deeper text must come first.
  const [inner, own]: [Splice[][], Splice[][]] = [[], []];
  for (const [step, group] of byStep(edits, depth)) {
    const [edit] = group;
    const entry = parent.entries.get(step);
    if (edit.path.length > depth + 1) {
      inner.push(splicesFor(source, entry?.inside() as Outline, group, depth + 1, entry));
    } else if (entry === undefined) {
      own.push(addMember(source, parent, step, edit));
    } else if (edit.type === "set") {
      inner.push(setMember(source, parent, entry, step, edit.value));
    } else if (edit.type === "append") {
      inner.push(append(source, parent, entry, edit.items));
    } else if (edit.items.length === 0) {
      removed.add(entry);
    } else if (edit.items.length > 1 && parent.entries.size === 1 && holder && canBecomeBlock(source, holder)) {
      inner.push(asBlock(source, holder, edit.items));
    } else {
      inner.push(style.replace(source, parent, entry, asItems(edit.items)));
    }
  }
  if (removed.size > 0) inner.push(style.remove(source, parent, removed));
  const isEmptied = holder && parent.style === "block" && removed.size === parent.entries.size;
  return [...(isEmptied ? [insertion(holder.valueStart, " []")] : []), ...inner.flat(), ...own.flat()];
}

function addMember(source: EditedText, map: Outline, name: string, edit: Edit): Splice[] {
  const added = [[name, edit.type === "set" ? edit.value : edit.items]] as const;
  const last = [...map.entries].findLast(([other]) => edit.type !== "set" || other !== edit.before)?.[1];
  if (last) return STYLES[map.style].addAfter(source, map, last, added);
  return [insertion(map.start + 1, ` ${flowEntries(source, added, undefined)}${map.entries.size > 0 ? "," : ""} `)];
}

/** Where a map of one member replaces another, only that member is rewritten, so that the map keeps its style. */
function setMember(source: EditedText, map: Outline, entry: Entry, name: string, value: Json): Splice[] {
  const old = entry.inside();
  const [only] = old?.entries.values() ?? [];
  const isMember = only !== undefined && only.valueStart > only.start;
  if (old?.entries.size === 1 && isMember && isObject(value) && membersOf(value).length === 1) {
    return STYLES[old.style].replace(source, old, only, membersOf(value));
  }
  return STYLES[map.style].replace(source, map, entry, [[name, value]]);
}

function append(source: EditedText, map: Outline, entry: Entry, items: readonly Json[]): Splice[] {
  const list = entry.inside();
  const last = list?.entries.get(String(list.entries.size - 1));
  if (list && last) return STYLES[list.style].addAfter(source, list, last, asItems(items));
  if (map.style === "block" && (!list || canBecomeBlock(source, entry))) return asBlock(source, entry, items);
  const indent = source.syntax === "json" ? indentAt(source.text, entry.start) : undefined;
  const inner = indent === undefined ? undefined : `${indent}  `;
  const entries = flowEntries(source, asItems(items), inner);
  const text = inner === undefined ? entries : `\n${inner}${entries}\n${indent}`;
  return [list ? insertion(list.start + 1, text) : { start: entry.valueStart, end: entry.end, text: ` [${text}]` }];
}

/** Whether an entry is a member of a block map, with a flow list that lies on its line. */
const canBecomeBlock = ({ text }: EditedText, { start, valueStart, end, inFlow }: Entry): boolean =>
  !inFlow && valueStart > start && /^[ \t]*\[.*\]$/.test(text.slice(valueStart, end));

/** Writes a member's list anew, an item a line. */
function asBlock(source: EditedText, entry: Entry, items: readonly Json[]): Splice[] {
  const column = columnOf(source.text, entry.start);
  const old = source.text.slice(entry.valueStart, entry.end);
  return [
    removal(entry.valueStart, old.trim() === "" ? entry.valueStart : entry.end),
    insertion(afterEntry(source.text, entry, column), blockLines(source, asItems(items), column + 2)),
  ];
}
