import type { Path } from "./pointer.ts";
import { isArray, isObject, type Json } from "./value.ts";

/** A part of a value, and its path. */
export interface Node {
  readonly path: Path;
  readonly value: Json;
}

export function childrenOf({ path, value }: Node): Node[] {
  const entries = isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
  return entries.map(([step, child]) => ({ path: [...path, step], value: child }));
}

/** A value and all its parts, the outer ones first. An absent value has none. */
export function nodesOf(value: Json | undefined): Node[] {
  const nodes: Node[] = value === undefined ? [] : [{ path: [], value }];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

/** Words, runs of digits, and every other character by itself. */
export const tokensOf = (text: string): string[] => text.match(/[A-Za-z]+|\d+|[\s\S]/gu) ?? [];
