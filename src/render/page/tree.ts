/** Cases whose ids start with the same steps. */
export interface CaseGroup {
  readonly path: string;
  /** The steps that it adds to its parent's. */
  readonly label: string;
  /** Groups, and cases by their position. */
  readonly children: readonly (CaseGroup | number)[];
  /** Every case below it. */
  readonly cases: readonly number[];
}

/** One line of the matrix: a group, or the case at a position. */
export type TreeRow = {
  readonly key: string;
  readonly label: string;
  readonly level: number;
} & (
  | { readonly group: CaseGroup; readonly open: boolean; readonly matching: number; readonly at?: undefined }
  | { readonly at: number; readonly group?: undefined }
);

const MAX_LEVELS = 5;

export function treeOf(ids: readonly string[]): CaseGroup {
  const grow = (path: string, label: string, cases: readonly number[], level: number): CaseGroup => {
    const parts = new Map<string | number, number[]>();
    for (const at of cases) {
      const id = ids[at] as string;
      const end = level < MAX_LEVELS ? id.indexOf("/", path.length + 1) : -1;
      const key = end === -1 || end === id.length - 1 ? at : id.slice(path.length, end + 1);
      if (parts.get(key)?.push(at) === undefined) parts.set(key, [at]);
    }
    const children = Array.from(parts, ([key, members]) =>
      typeof key === "number" ? key : grow(path + key, key.slice(0, -1), members, level + 1),
    );
    // Merge a group with its only subgroup, which saves a click.
    const [only] = children;
    if (level > 0 && children.length === 1 && typeof only === "object")
      return { ...only, label: `${label}/${only.label}` };
    return { path, label, children, cases };
  };
  return grow("", "", Array.from(ids.keys()), 0);
}

/** The rows that show: groups with a matching case, and what the open ones hold. */
export function visibleRows(
  root: CaseGroup,
  ids: readonly string[],
  matches: Uint8Array,
  isOpen: (group: CaseGroup) => boolean,
): TreeRow[] {
  const rows: TreeRow[] = [];
  const visit = (parent: CaseGroup, level: number): void => {
    for (const child of parent.children) {
      if (typeof child === "number") {
        const label = (ids[child] as string).slice(parent.path.length);
        if (matches[child]) rows.push({ key: `case ${child}`, label, level, at: child });
        continue;
      }
      const matching = child.cases.reduce((sum, at) => sum + (matches[at] as number), 0);
      if (matching === 0) continue;
      const open = isOpen(child);
      rows.push({ key: `group ${child.path}`, label: child.label, level, group: child, open, matching });
      if (open) visit(child, level + 1);
    }
  };
  visit(root, 1);
  return rows;
}

/** The matching cases in the order of the matrix, whichever groups are open. */
export function casesInOrder(group: CaseGroup, matches: Uint8Array): number[] {
  return group.children.flatMap((child) =>
    typeof child === "object" ? casesInOrder(child, matches) : matches[child] ? child : [],
  );
}

/** How many cases the largest group below the root has. */
export const largestGroup = (root: CaseGroup): number =>
  root.children.reduce<number>((most, child) => Math.max(most, typeof child === "object" ? child.cases.length : 0), 0);
