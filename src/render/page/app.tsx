import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted, visible } from "../../text/visible.ts";
import type { Unrun } from "../view.ts";
import { Appendix } from "./appendix.tsx";
import { CasePanel } from "./case-panel.tsx";
import { Causes } from "./causes.tsx";
import { CoverageView, describeCoverage, ViewTabs } from "./coverage.tsx";
import type { PageIndex } from "./data.ts";
import { filtered } from "./filters.ts";
import { Matrix } from "./matrix.tsx";
import { Notice, Notices } from "./notices.tsx";
import { type Navigate, type Route, useRoute } from "./route.ts";
import { Scores } from "./scores.tsx";
import type { Sheet } from "./sheet.ts";
import { SuiteTabs, tabsOf } from "./suite-tabs.tsx";
import { ThemeButton } from "./theme.tsx";
import { Toolbar } from "./toolbar.tsx";

export function App({ index, sheets }: { index: PageIndex; sheets: readonly Sheet[] }): JSX.Element {
  const [route, navigate] = useRoute({ view: index.view });
  const tabs = useMemo(() => tabsOf(sheets, index.unrun), [sheets, index]);
  const tab = tabs.find(({ key }) => key === route.suite) ?? tabs[0];
  const coverage = index.coverages?.find(({ key }) => tab === undefined || key === tab.key);
  const { key = coverage?.key ?? "No reports", sheet, unrun = [] } = tab ?? {};
  return (
    <>
      <header class="top">
        <div>
          <p class="eyebrow">Conformance report</p>
          <h1>{visible(index.title ?? key)}</h1>
          <p class="lede">
            {sheet
              ? `${counted(sheet.columns.length, "implementation")} held to ${counted(sheet.ids.length, "case")}`
              : coverage
                ? describeCoverage(coverage)
                : "No case was judged"}
            {sheet && index.title !== undefined && ` of ${visible(key)}`}
            {sheet && unrun.length > 0 && `; ${unrun.length} more could not run`}
          </p>
        </div>
        <ThemeButton />
      </header>
      {tab && tabs.length > 1 && <SuiteTabs tabs={tabs} current={tab} />}
      {coverage && <ViewTabs coverage={coverage} sheet={sheet} route={route} />}
      {coverage && (route.view !== undefined || !sheet) ? (
        <CoverageView coverage={coverage} sheet={sheet} route={route} navigate={navigate} />
      ) : sheet ? (
        <Results index={index} sheet={sheet} unrun={unrun} route={route} navigate={navigate} />
      ) : (
        <NoReports unrun={unrun} />
      )}
    </>
  );
}

interface ResultsProps {
  readonly index: PageIndex;
  readonly sheet: Sheet;
  readonly unrun: readonly Unrun[];
  readonly route: Route;
  readonly navigate: Navigate;
}

function Results({ index, sheet, unrun, route, navigate }: ResultsProps): JSX.Element {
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
      <main key={sheet.key}>
        <Notices sheet={sheet} unrun={index.unrun} unknown={unknown} />
        <Scores columns={sheet.columns} unrun={unrun} route={route} />
        <Causes columns={sheet.columns} route={route} />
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

/** In place of a suite's results, when none of its subjects could run. */
function NoReports({ unrun }: { unrun: readonly Unrun[] }): JSX.Element {
  const [broken, stopped] = [false, true].map((wasStopped) =>
    unrun.flatMap(({ subject, cutShort = false }) => (cutShort === wasStopped ? visible(subject) : [])).join(", "),
  );
  return (
    <>
      <main>
        <div class="notices">
          <Notice tone="fail">
            <strong>There are no results.</strong>{" "}
            {broken && `${broken} could not be run. The output of the run says why. `}
            {stopped && `--bail stopped ${stopped}.`}
          </Notice>
        </div>
        {unrun.length > 0 && <Scores columns={[]} unrun={unrun} route={{}} />}
      </main>
      <footer>Made by Invigil.</footer>
    </>
  );
}
