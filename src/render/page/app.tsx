import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted, visible } from "../../text/visible.ts";
import type { Unrun } from "../view.ts";
import { Appendix } from "./appendix.tsx";
import { CasePanel } from "./case-panel.tsx";
import type { PageIndex } from "./data.ts";
import { filtered } from "./filters.ts";
import { Icon } from "./marks.tsx";
import { Masthead } from "./masthead.tsx";
import { Matrix } from "./matrix.tsx";
import { Notices } from "./notices.tsx";
import { hrefOf, useRoute } from "./route.ts";
import { Scores } from "./scores.tsx";
import type { Sheet } from "./sheet.ts";
import { Toolbar } from "./toolbar.tsx";

export function App({ index, sheets }: { index: PageIndex; sheets: readonly Sheet[] }): JSX.Element {
  const [route, navigate] = useRoute();
  const sheet = sheets.find(({ key }) => key === route.suite) ?? (sheets[0] as Sheet);
  const { show, subject, gap, q } = route;
  const shown = useMemo(() => filtered(sheet, { show, subject, gap, q }), [sheet, show, subject, gap, q]);
  const opened = route.case === undefined ? -1 : sheet.ids.indexOf(route.case);
  const unknown = [
    route.suite !== undefined && route.suite !== sheet.key && `suite “${route.suite}”`,
    subject !== undefined && !sheet.columns.some(({ key }) => key === subject) && `implementation “${subject}”`,
    route.case !== undefined && opened === -1 && `case “${route.case}”`,
  ].find((name) => name !== false);
  const unrun = unrunOn(sheet, index.unrun);
  const context = { sheet, route, navigate };

  return (
    <>
      <Masthead title={index.title ?? sheet.key}>
        {counted(sheet.columns.length, "implementation")} held to {counted(sheet.ids.length, "case")}
        {index.title !== undefined && ` of ${visible(sheet.key)}`}
        {unrun.length > 0 && `; ${unrun.length} more could not run`}
      </Masthead>
      {sheets.length > 1 && <SuiteTabs sheets={sheets} current={sheet} unrun={index.unrun} />}
      <main key={sheet.key}>
        <Notices sheet={sheet} unrun={index.unrun} unknown={unknown} />
        <Scores columns={sheet.columns} unrun={unrun} route={route} />
        <section class="cases" aria-label="Cases" tabIndex={-1}>
          <Toolbar {...context} shown={shown} />
          <Matrix {...context} shown={shown} opened={opened} />
        </section>
        <Appendix sheet={sheet} route={route} />
        {opened !== -1 && <CasePanel {...context} at={opened} matches={shown.matches} />}
      </main>
      <footer>
        Made by Invigil. Keys: <kbd>/</kbd> searches, the arrows move and open groups, <kbd>Enter</kbd> opens a case,{" "}
        <kbd>j</kbd> and <kbd>k</kbd> step through cases, <kbd>Esc</kbd> closes.
      </footer>
    </>
  );
}

const unrunOn = (sheet: Sheet, unrun: readonly Unrun[]): Unrun[] => unrun.filter(({ suite }) => suite === sheet.name);

interface TabsProps {
  readonly sheets: readonly Sheet[];
  readonly current: Sheet;
  readonly unrun: readonly Unrun[];
}

function SuiteTabs({ sheets, current, unrun }: TabsProps): JSX.Element {
  return (
    <nav class="tabs" aria-label="Suites">
      {sheets.map((sheet) => {
        const missing = unrunOn(sheet, unrun).length;
        const failing = missing + sheet.columns.filter(({ standing }) => standing === "failing").length;
        return (
          <a key={sheet.key} href={hrefOf({ suite: sheet.key })} aria-current={sheet === current ? "page" : undefined}>
            {visible(sheet.key)}
            {failing > 0 && (
              <span class="count fail">
                <Icon of="fail" />
                {failing} of {missing + sheet.columns.length} failing
              </span>
            )}
          </a>
        );
      })}
    </nav>
  );
}
