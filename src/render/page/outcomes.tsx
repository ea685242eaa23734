import type { JSX } from "preact";
import { canonicalJson } from "../../json/index.ts";
import type { Result } from "../../judge/result.ts";
import { visible } from "../../text/visible.ts";
import { headline } from "../explain/explain.ts";
import { rerunCommand } from "../rerun.ts";
import { AnswerView, EveryAnswer } from "./answer.tsx";
import { GapReason } from "./appendix.tsx";
import { CopyButton } from "./copy-button.tsx";
import type { CaseDetail, Column, SharedOutcome } from "./data.ts";
import { Icon, wordFor } from "./marks.tsx";
import { Notice } from "./notices.tsx";
import type { Sheet } from "./sheet.ts";
import { WrongTurns } from "./wrong-turns.tsx";

const ORDER = ["fail", "stale", "advisory", "gap", "pass", "unclaimed", "disabled"];

/** Each implementation's answer to a case. Those that did just the same share a card. */
export function Outcomes({ sheet, at, detail }: { sheet: Sheet; at: number; detail: CaseDetail }): JSX.Element {
  const stored = sheet.outcomesAt(at);
  const covered = new Set(stored.flatMap(([columns]) => columns));
  const rest = (mark: string): number[] =>
    sheet.columns.flatMap((column, each) => (!covered.has(each) && sheet.mark(at, column) === mark ? each : []));
  const outcomes = [...stored, [rest("pass"), { verdict: "pass" }] satisfies SharedOutcome]
    .filter(([columns]) => columns.length > 0)
    .sort(([, a], [, b]) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
  const named = (columns: readonly number[]): Column[] => columns.map((each) => sheet.columns[each] as Column);
  const absent = named(rest("absent"));
  const { input, inputBase64, now, expect, compare } = detail;
  const identity = { id: sheet.ids[at] as string, case: "" };

  return (
    <>
      <h3>Answers</h3>
      <Consensus outcomes={outcomes} count={sheet.countFailed(at)} />
      {outcomes.map(([columns, outcome]) => (
        <OutcomeCard
          key={columns[0]}
          columns={named(columns)}
          result={{
            ...identity,
            ...(outcome.turn === undefined && { input, inputBase64, now, expect, compare }),
            ...outcome,
          }}
          detail={detail}
        />
      ))}
      {absent.length > 0 && (
        <p class="aside">Not in the report of {visible(absent.map(({ key }) => key).join(", "))}.</p>
      )}
    </>
  );
}

function Consensus({ outcomes, count }: { outcomes: readonly SharedOutcome[]; count: number }): JSX.Element | null {
  const wrong = outcomes.filter(([, { reason }]) => reason !== undefined && reason !== "not-run" && reason !== "skip");
  if (count < 2 || outcomes.some(([, { verdict }]) => verdict === "pass" || verdict === "stale")) return null;
  const answers = new Set(
    wrong.map(([, { answer: { value, valueBase64 } = {} }]) =>
      value !== undefined ? canonicalJson(value) : valueBase64 === undefined ? "" : `bytes ${valueBase64}`,
    ),
  );
  const alike = answers.size === 1 && !answers.has("") && new Set(wrong.map(([, { turn }]) => turn)).size === 1;
  return (
    <Notice tone="gap">
      <strong>
        All {count} that tried this case fail it{alike && ", with the same answer"}.
      </strong>{" "}
      Check that the case itself is right.
    </Notice>
  );
}

function OutcomeCard({
  columns,
  result,
  detail,
}: {
  columns: Column[];
  result: Result;
  detail: CaseDetail;
}): JSX.Element {
  const { verdict, reason, turn } = result;
  const gap = columns[0]?.gaps.find(({ id }) => id === result.gap);
  const commands = [...new Set(columns.flatMap(({ rerun }) => (rerun ? rerunCommand(rerun, result.id) : [])))];
  const lines = commands.map((command) => (
    <div key={command} class="command">
      <code>{command}</code>
      <CopyButton label="Copy" text={command} />
    </div>
  ));
  const words = headline({ ...result, level: detail.level });
  return (
    <section class={`outcome ${verdict}`}>
      <h4>
        <span class={`verdict ${verdict}`}>
          <Icon of={verdict} />
          {wordFor(verdict)}
        </span>
        <span class="who">{visible(columns.map(({ key }) => key).join(", "))}</span>
        {words !== verdict && <small>{words}</small>}
      </h4>
      {gap && (
        <p class="excuse">
          <code>{visible(gap.id)}</code> <GapReason gap={gap} />
        </p>
      )}
      {turn === undefined ? <AnswerView result={result} /> : <WrongTurns result={result} detail={detail} />}
      <EveryAnswer result={result} />
      {reason !== undefined && !["mismatch", "skip", "not-run"].includes(reason) && (
        <p class="aside">A report holds no stderr or traceback. Running the case again shows them.</p>
      )}
      {lines.length > 0 && verdict !== "disabled" && (
        <details class="rerun" open={reason !== undefined && lines.length === 1}>
          <summary>Run it again</summary>
          {lines}
          {commands.some((command) => command.endsWith(" -- COMMAND") && !command.includes(" --transport ")) && (
            <p class="aside">
              <code>COMMAND</code> is the implementation's own. If it was run with <code>--transport</code>, add that
              too.
            </p>
          )}
        </details>
      )}
    </section>
  );
}
