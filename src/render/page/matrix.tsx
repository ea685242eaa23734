// biome-ignore-all lint/a11y/useSemanticElements: the rows are placed one by one, which a table does not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: in this tree grid the rows take the focus, not the cells
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ColumnHeader, headingsOf } from "./column-headers.tsx";
import type { Filtered } from "./filters.ts";
import { MatrixRow } from "./matrix-row.tsx";
import { hrefOf, type Navigate, type Route } from "./route.ts";
import type { Sheet } from "./sheet.ts";
import { type CaseGroup, largestGroup, type TreeRow, visibleRows } from "./tree.ts";
import { ROW_HEIGHT, useViewport } from "./viewport.ts";

/** With no more cases than this to show, groups start open. */
const FEW = 60;

interface Props {
  readonly sheet: Sheet;
  readonly route: Route;
  readonly navigate: Navigate;
  readonly shown: Filtered;
  /** The case in the panel, or -1. */
  readonly opened: number;
}

export function Matrix({ sheet, route, navigate, shown, opened }: Props): JSX.Element {
  const allOpen = route.groups === undefined ? shown.size <= FEW : route.groups === "open";
  const { toggled, groups } = route;
  const rows = useMemo(() => {
    const others = new Set(toggled);
    const alone = groups === undefined && sheet.root.children.length === 1 ? sheet.root.children[0] : undefined;
    const isOpen = (group: CaseGroup): boolean => (allOpen || group === alone) !== others.has(group.path);
    return visibleRows(sheet.root, sheet.ids, shown.matches, isOpen);
  }, [sheet, shown, allOpen, groups, toggled]);

  const head = useRef<HTMLDivElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const [start, end] = useViewport(body);
  // Only one row is in the tab order. Each move makes a new object, which triggers the effect that focuses it.
  const [cursor, setCursor] = useState<{ key: string } | undefined>(undefined);
  const current = useMemo(
    () => Math.max(0, cursor ? rows.findIndex(({ key }) => key === cursor.key) : 0),
    [rows, cursor],
  );
  useLayoutEffect(() => {
    const row = cursor && body.current?.querySelector<HTMLElement>('[tabindex="0"]');
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }, [cursor]);

  // When the panel closes, focus the case that it last showed, or the group that holds it.
  const lastOpened = useRef(opened);
  useLayoutEffect(() => {
    const at = lastOpened.current;
    lastOpened.current = opened;
    if (opened !== -1 || at === -1) return;
    const row = rows.findLast((each) => each.at === at || each.group?.cases.includes(at));
    if (row) setCursor({ key: row.key });
  }, [opened, rows]);

  const activate = (row: TreeRow): void => {
    setCursor({ key: row.key });
    const path = row.group?.path;
    if (path === undefined) navigate({ ...route, case: sheet.ids[row.at as number] });
    else {
      const rest = toggled?.filter((each) => each !== path) ?? [];
      navigate({ ...route, toggled: toggled?.includes(path) ? rest : [...rest, path] }, "replace");
    }
  };
  const onClick = (event: MouseEvent): void => {
    const target = event.target as Element;
    if (target.closest("a") && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    const row = rows[Number(target.closest("[aria-rowindex]")?.getAttribute("aria-rowindex") ?? 0) - 2];
    event.preventDefault();
    if (row) activate(row);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = event.altKey || event.ctrlKey || event.metaKey ? undefined : actionFor(event.key, rows, current);
    if (action === undefined) return;
    event.preventDefault();
    if (action === "activate") activate(rows[current] as TreeRow);
    else setCursor({ key: (rows[Math.max(0, Math.min(rows.length - 1, action))] as TreeRow).key });
  };
  const follow = (from: typeof head, to: typeof head) => (): void => {
    if (from.current && to.current) to.current.scrollLeft = from.current.scrollLeft;
  };

  const drawn = new Set([current]);
  for (let at = start; at < Math.min(end, rows.length); at++) drawn.add(at);
  const caseLink = hrefOf({ ...route, show: shown.filter.name, toggled: undefined, case: undefined });
  const { length } = sheet.columns;
  const headings = useMemo(() => headingsOf(sheet.columns), [sheet]);
  const letters = Math.max(...headings.map(({ name }) => name.length));
  const digits = useMemo(() => String(largestGroup(sheet.root)).length, [sheet]);
  // On a narrow screen, crowded names are drawn vertically.
  const crowded = headings.some(({ name, detail }) => Math.max(name.length, detail.length - 1) > (length > 3 ? 6 : 9));
  return (
    <div
      class="sheet"
      style={{ "--columns": length, "--letters": letters, "--digits": digits, "--row": `${ROW_HEIGHT}px` }}
    >
      <div
        role="treegrid"
        class={crowded ? "matrix crowded" : "matrix"}
        aria-label="Cases by implementation"
        aria-rowcount={rows.length + 1}
      >
        <div role="rowgroup" class="head" ref={head} onScroll={follow(head, body)}>
          <div role="row" class="row" aria-rowindex={1}>
            <div role="columnheader" class="name">
              Cases
              {rows.some(({ group }) => group) && (
                <a
                  href={hrefOf({
                    ...route,
                    show: shown.filter.name,
                    toggled: undefined,
                    groups: allOpen ? "closed" : "open",
                  })}
                >
                  {allOpen ? "Close all" : "Open all"}
                </a>
              )}
            </div>
            {headings.map((heading) => (
              <ColumnHeader key={heading.key} heading={heading} isChosen={heading.key === route.subject} />
            ))}
          </div>
        </div>
        {rows.length > 0 && (
          <div
            role="rowgroup"
            class="body"
            ref={body}
            style={{ height: `${rows.length * ROW_HEIGHT}px` }}
            onScroll={follow(body, head)}
            onClick={onClick}
            onKeyDown={onKeyDown}
          >
            {[...drawn]
              .sort((a, b) => a - b)
              .map((at) => (
                <MatrixRow
                  key={rows[at]?.key}
                  sheet={sheet}
                  row={rows[at] as TreeRow}
                  position={at}
                  current={at === current}
                  link={caseLink}
                />
              ))}
          </div>
        )}
      </div>
      {rows.length === 0 && <p class="empty">No case matches.</p>}
    </div>
  );
}

/** The row that a key moves to, or "activate" if the key opens or closes the current row. */
function actionFor(key: string, rows: readonly TreeRow[], current: number): number | "activate" | undefined {
  const row = rows[current] as TreeRow;
  const page = Math.max(1, Math.floor(innerHeight / ROW_HEIGHT) - 3);
  if (key === "Enter" || key === " ") return "activate";
  if (key === "ArrowRight") return row.group && (row.open ? current + 1 : "activate");
  if (key === "ArrowLeft") {
    if (row.group && row.open) return "activate";
    return row.level === 1 ? undefined : rows.findLastIndex(({ level }, at) => at < current && level < row.level);
  }
  const steps = {
    ArrowDown: 1,
    j: 1,
    ArrowUp: -1,
    k: -1,
    PageDown: page,
    PageUp: -page,
    Home: -Infinity,
    End: Infinity,
  };
  return Object.hasOwn(steps, key) ? current + steps[key as keyof typeof steps] : undefined;
}
