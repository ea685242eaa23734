import type { JSX } from "preact";
import { visible } from "../../text/visible.ts";
import type { PageIndex } from "./data.ts";
import { Masthead } from "./masthead.tsx";
import { Notice } from "./notices.tsx";
import { Scores } from "./scores.tsx";

/** The whole page, when no subject could run. */
export function NoReports({ index: { title, unrun } }: { index: PageIndex }): JSX.Element {
  const suites = [...new Set(unrun.map(({ suite }) => suite))].join(", ");
  const subjects = [...new Set(unrun.map(({ subject }) => subject))].join(", ");
  return (
    <>
      <Masthead title={title ?? (suites || "No reports")}>No case was judged</Masthead>
      <main>
        <div class="notices">
          <Notice tone="fail">
            <strong>There are no results.</strong>{" "}
            {subjects && `${visible(subjects)} could not be run. The output of the run says why.`}
          </Notice>
        </div>
        {unrun.length > 0 && <Scores columns={[]} unrun={unrun} route={{}} />}
      </main>
      <footer>Made by Invigil.</footer>
    </>
  );
}
