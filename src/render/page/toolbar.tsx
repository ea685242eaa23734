import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, grouped, visible } from "../../text/visible.ts";
import { FILTERS, type Filtered } from "./filters.ts";
import { goToCases } from "./focus.ts";
import { Icon } from "./marks.tsx";
import { hrefOf, type Navigate, type Route, refiltered } from "./route.ts";
import type { Sheet } from "./sheet.ts";

interface Props {
  readonly sheet: Sheet;
  readonly route: Route;
  readonly navigate: Navigate;
  readonly shown: Filtered;
}

export function Toolbar({ sheet, route, navigate, shown }: Props): JSX.Element {
  const search = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const focus = (event: KeyboardEvent): void => {
      if (event.key !== "/" || event.target === search.current || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      search.current?.focus();
    };
    addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, []);
  // A search is one step in the history: its first key adds the step, and the others replace it until Enter or a blur.
  const typed = useRef<Route | undefined>(undefined);
  const searchFor = (q: string): void => {
    const how = typed.current === route ? "replace" : undefined;
    typed.current = refiltered(route, { q });
    navigate(typed.current, how);
  };
  const several = sheet.columns.length > 1;
  const anyUnclaimed = sheet.columns.some(({ counts }) => counts.unclaimed > 0);
  const anyAdvisory = sheet.columns.some(({ counts }) => counts.advisory);
  const narrowed = shown.filter.name !== "all" || route.gap || route.q;

  return (
    <div class="toolbar">
      <nav class="filters" aria-label="Filters">
        {FILTERS.map(
          (filter, at) =>
            (several || !filter.compares) &&
            (filter === shown.filter || !filter.unlisted) &&
            (anyAdvisory || filter.name !== "advisories") &&
            (anyUnclaimed || filter.name !== "unclaimed") && (
              <a
                key={filter.name}
                href={hrefOf(refiltered(route, { show: filter.name }))}
                title={filter.meaning}
                aria-current={filter === shown.filter ? "true" : undefined}
              >
                {filter.label} <span>{grouped(shown.counts[at] as number)}</span>
              </a>
            ),
        )}
      </nav>
      <div class="fields">
        {several && (
          <select
            aria-label="Implementation that the filters apply to"
            value={sheet.columns.find(({ key }) => key === route.subject)?.key ?? ""}
            onChange={({ currentTarget }) =>
              navigate(refiltered(route, { subject: currentTarget.value || undefined, gap: undefined }))
            }
          >
            <option value="">Any implementation</option>
            {sheet.columns.map(({ key }) => (
              <option key={key} value={key}>
                {visible(key)}
              </option>
            ))}
          </select>
        )}
        <label class="search">
          <Icon of="search" />
          <input
            ref={search}
            type="search"
            aria-label="Search ids, descriptions, tags and inputs"
            placeholder="Search ids and inputs"
            spellcheck={false}
            value={route.q ?? ""}
            onInput={({ currentTarget }) => searchFor(currentTarget.value)}
            onChange={() => {
              typed.current = undefined;
            }}
          />
        </label>
      </div>
      <p class="status" role="status">
        {narrowed && (
          <>
            {counted(shown.size, "case")} of {grouped(sheet.ids.length)}
            {route.gap && `, under the gap “${visible(route.gap)}”`}.{" "}
            {shown.filter.name !== "all" && `${shown.filter.meaning}. `}
            <a href={hrefOf({ suite: route.suite })} onClick={goToCases}>
              Show all
            </a>
          </>
        )}
      </p>
    </div>
  );
}
