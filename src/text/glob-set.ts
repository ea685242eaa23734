import { groupBy } from "../group-by.ts";
import { globMatcher, literalOf, unitsOf } from "./glob.ts";

/** Ids that can be looked up and listed. */
export interface Ids {
  has(id: string): boolean;
  keys(): Iterable<string>;
}

const NONE: readonly number[] = [];

/** Finds the positions of the globs that match an id, without trying each: exact ids first, then the rest in order. */
export function globSet(globs: readonly string[]): (id: string) => readonly number[] {
  if (globs.length === 0) return () => NONE;
  const exact = groupBy(globs.keys(), (at) => literalOf(globs[at] as string));
  const wild = exact.get(undefined);
  if (wild === undefined) return (id) => exact.get(id) ?? NONE;
  const trie = new GlobTrie();
  for (const at of wild) trie.add(globs[at] as string, at);
  return (id) => [...(exact.get(id) ?? NONE), ...trie.matching(id)];
}

/** The ids that each glob matches, in order. */
export function matchesByGlob(globs: readonly string[], ids: Ids): (glob: string) => readonly string[] {
  const wild = wildAmong(globs);
  const matching = globSet(wild);
  const found = new Map(wild.map((glob): [string, string[]] => [glob, []]));
  if (wild.length > 0)
    for (const id of ids.keys()) for (const at of matching(id)) found.get(wild[at] as string)?.push(id);
  return (glob) => found.get(glob) ?? [literalOf(glob) as string].filter((id) => ids.has(id));
}

/** The globs that match none of the ids. */
export function unmatchedGlobs(globs: readonly string[], ids: Ids): Set<string> {
  const wild = wildAmong(globs);
  const matching = globSet(wild);
  const unmatched = new Set(wild);
  for (const id of ids.keys()) {
    if (unmatched.size === 0) break;
    for (const at of matching(id)) unmatched.delete(wild[at] as string);
  }
  for (const glob of globs) {
    const id = literalOf(glob);
    if (id !== undefined && !ids.has(id)) unmatched.add(glob);
  }
  return unmatched;
}

const wildAmong = (globs: readonly string[]): string[] => [
  ...new Set(globs.filter((glob) => literalOf(glob) === undefined)),
];

/** The label of a wildcard's edge: one more than any code unit. */
const WILDCARD = 0x10000;
const edge = (node: number, label: number): number => node * (WILDCARD + 1) + label;

/** A trie in which a wildcard skips any text. Only the globs whose end an id reaches are tried on it. */
class GlobTrie {
  /** Nodes are numbers, and 0 is the root. One map for all of them takes far less memory than one each. */
  private readonly edges = new Map<number, number>();
  private readonly parents = new Set<number>();
  private readonly ends = new Map<number, { readonly position: number; matches(id: string): boolean }[]>();

  add(glob: string, position: number): void {
    let node = 0;
    for (const unit of unitsOf(glob)) {
      const key = edge(node, unit ?? WILDCARD);
      if (!this.edges.has(key)) this.edges.set(key, this.edges.size + 1);
      this.parents.add(node);
      node = this.edges.get(key) as number;
    }
    const end = { position, matches: globMatcher(glob) };
    if (!this.ends.get(node)?.push(end)) this.ends.set(node, [end]);
  }

  matching(id: string): number[] {
    const found: number[] = [];
    // Each node after a wildcard, with the first offset at which it was reached. It may go on from any later one.
    const reached = new Map<number, number>();
    const walk = (start: number, offset: number): void => {
      let node: number | undefined = start;
      for (let at = offset; node !== undefined; at++) {
        const after = this.edges.get(edge(node, WILDCARD));
        if (after !== undefined && !reached.has(after)) reached.set(after, at);
        if (at === id.length) break;
        node = this.edges.get(edge(node, id.charCodeAt(at)));
      }
      if (node === undefined) return;
      for (const { position, matches } of this.ends.get(node) ?? []) if (matches(id)) found.push(position);
    };
    walk(0, 0);
    for (const [node, first] of reached)
      for (let offset = this.parents.has(node) ? first : id.length; offset <= id.length; offset++) walk(node, offset);
    return found.sort((a, b) => a - b);
  }
}
