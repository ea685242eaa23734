import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { conforms } from "../../report/report.ts";
import { counted, visible } from "../../text/visible.ts";
import { Appendix } from "./appendix.tsx";
import { CasePanel } from "./case-panel.tsx";
import type { PageIndex } from "./data.ts";
import { filtered } from "./filters.ts";
import { Icon } from "./marks.tsx";
import { Matrix } from "./matrix.tsx";
import { Notices } from "./notices.tsx";
import { hrefOf, useRoute } from "./route.ts";
import { Scores } from "./scores.tsx";
import type { Sheet } from "./sheet.ts";
import { ThemeButton } from "./theme.tsx";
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
  const context = { sheet, route, navigate };

  return (
    <>
      <header class="top">
        <div>
          <p class="eyebrow">Conformance report</p>
          <h1>{visible(index.title ?? sheet.key)}</h1>
          <p class="lede">
            {counted(sheet.columns.length, "implementation")} held to {counted(sheet.ids.length, "case")}
            {index.title !== undefined && ` of ${visible(sheet.key)}`}
          </p>
        </div>
        <ThemeButton />
      </header>
      {sheets.length > 1 && <SuiteTabs sheets={sheets} current={sheet} />}
      <main key={sheet.key}>
        <Notices sheet={sheet} unrun={index.unrun} unknown={unknown} />
        <Scores sheet={sheet} route={route} />
        <section class="cases" aria-label="Cases">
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

function SuiteTabs({ sheets, current }: { sheets: readonly Sheet[]; current: Sheet }): JSX.Element {
  return (
    <nav class="tabs" aria-label="Suites">
      {sheets.map((sheet) => {
        const failing = sheet.columns.filter((column) => !conforms(column)).length;
        return (
          <a key={sheet.key} href={hrefOf({ suite: sheet.key })} aria-current={sheet === current ? "page" : undefined}>
            {visible(sheet.key)}
            {failing > 0 && (
              <span class="count fail">
                <Icon of="fail" />
                {failing} of {sheet.columns.length} failing
              </span>
            )}
          </a>
        );
      })}
    </nav>
  );
}
