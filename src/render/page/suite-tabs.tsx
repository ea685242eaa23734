import type { JSX } from "preact";
import { visible } from "../../text/visible.ts";
import { describeUnrun, type Unrun } from "../view.ts";
import { Icon } from "./marks.tsx";
import { hrefOf } from "./route.ts";
import type { Sheet } from "./sheet.ts";

export interface Tab {
  readonly key: string;
  /** Undefined if none of the suite's subjects could run. */
  readonly sheet: Sheet | undefined;
  readonly unrun: readonly Unrun[];
}

export function tabsOf(sheets: readonly Sheet[], unrun: readonly Unrun[]): Tab[] {
  const on = (name: string): Unrun[] => unrun.filter(({ suite }) => suite === name);
  const without = new Set(
    unrun.map(({ suite }) => suite).filter((suite) => sheets.every(({ name }) => name !== suite)),
  );
  return [
    ...sheets.map((sheet) => ({ key: sheet.key, sheet, unrun: on(sheet.name) })),
    ...Array.from(without, (key) => ({ key, sheet: undefined, unrun: on(key) })),
  ];
}

export function SuiteTabs({ tabs, current }: { tabs: readonly Tab[]; current: Tab }): JSX.Element {
  return (
    <nav class="tabs" aria-label="Suites">
      {tabs.map((tab) => {
        const trouble = describeTrouble(tab);
        return (
          <a key={tab.key} href={hrefOf({ suite: tab.key })} aria-current={tab === current ? "page" : undefined}>
            {visible(tab.key)}
            {trouble && (
              <span class="count fail">
                <Icon of="fail" />
                {trouble}
              </span>
            )}
          </a>
        );
      })}
    </nav>
  );
}

function describeTrouble({ sheet, unrun }: Tab): string | undefined {
  if (sheet === undefined) return [...new Set(unrun.map(describeUnrun))].join(", ");
  const failing = unrun.length + sheet.columns.filter(({ standing }) => standing === "failing").length;
  return failing > 0 ? `${failing} of ${unrun.length + sheet.columns.length} failing` : undefined;
}
