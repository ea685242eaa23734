import type { JSX } from "preact";
import { visible } from "../../text/visible.ts";
import type { Unrun } from "../view.ts";
import { Notice } from "./notices.tsx";
import { Scores } from "./scores.tsx";

/** In place of a suite's results, when none of its subjects could run. */
export function NoReports({ unrun }: { unrun: readonly Unrun[] }): JSX.Element {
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
