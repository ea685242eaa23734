import type { JSX } from "preact";
import { failedTurnsOf, type Result } from "../../judge/result.ts";
import { headline } from "../explain/explain.ts";
import { AnswerView } from "./answer.tsx";
import { QuestionView, turnName } from "./case-question.tsx";
import type { CaseDetail } from "./data.ts";
import { Icon } from "./marks.tsx";
import type { Sheet } from "./sheet.ts";

/** Each turn of a conversation that failed, with its answer. Its question is here too, unless the case shows it. */
export function WrongTurns({ result, detail }: { result: Result; detail: CaseDetail }): JSX.Element {
  const { id, verdict, compare, restarts } = result;
  return (
    <>
      {failedTurnsOf(result).map((failed) => {
        const { turn = 0 } = failed;
        const own: Result = { id, case: "", verdict, compare, restarts, ...failed };
        const { reason, http, answer, failedParts } = own;
        return (
          <div key={turn} class="wrong-turn">
            <h5>
              <Icon of={verdict} />
              {turnName(turn)} <small>{headline({ id, case: "", verdict, reason, http, answer, failedParts })}</small>
            </h5>
            {detail.turns === undefined && <QuestionView turn={restarts?.includes(turn) ? { restart: true } : own} />}
            <AnswerView result={own} />
          </div>
        );
      })}
    </>
  );
}

/** For each turn of a case that failed, who failed it. */
export function failersByTurn(sheet: Sheet, at: number): Map<number, string[]> {
  const failers = new Map<number, string[]>();
  for (const [columns, outcome] of sheet.outcomesAt(at)) {
    const names = columns.map((column) => sheet.columns[column]?.key as string);
    for (const { turn } of failedTurnsOf(outcome))
      if (turn !== undefined) failers.set(turn, [...(failers.get(turn) ?? []), ...names]);
  }
  return failers;
}
