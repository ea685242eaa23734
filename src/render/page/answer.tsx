import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { StoredHttp } from "../../judge/evidence/stored-http.ts";
import type { Result, StoredAnswer } from "../../judge/result.ts";
import { clipped, counted, visible } from "../../text/visible.ts";
import { exchangeSteps, NOT_MADE, unlistedIn } from "../explain/exchange.ts";
import { describeAnswer, explain } from "../explain/explain.ts";
import { turnName } from "./case-question.tsx";
import { comparedIn, isNested } from "./compared.ts";
import { DifferenceView } from "./difference.tsx";
import { Icon } from "./marks.tsx";
import { Block, Bytes, ValueView } from "./value.tsx";

const WIDTH = 300;
/** The rows that a diff of two texts replaces. */
const REPEATED = ["expected", "closest", "got", "diff", ""];

/** A result's explanation as in the terminal, followed by the full values. */
export function AnswerView({ result }: { result: Result }): JSX.Element {
  const { answer, normalized } = result;
  const compared = useMemo(() => comparedIn(result), [result]);
  const leftOut = [
    "input",
    "now",
    "raw",
    ...(compared?.form === "text" || compared?.form === "number" ? REPEATED : []),
  ];
  const rows = explain(result, WIDTH).filter(({ label, isStep }) => !isStep && !leftOut.includes(label));
  const tooLong = answer !== undefined && (isNested(answer.value) || describeAnswer(answer).length > WIDTH);

  return (
    <>
      {result.http && <ExchangeView http={result.http} />}
      {rows.length > 0 && (
        <div class="rows">
          {rows.map(({ label, text, tone }, at) => (
            <p key={at}>
              <span>{label}</span> <code class={tone}>{text}</code>
            </p>
          ))}
        </div>
      )}
      {compared && <DifferenceView compared={compared} isChoice={result.expect?.anyOf !== undefined} />}
      {normalized && answer && <Whole label="The raw answer" answer={answer} />}
      {tooLong && !normalized && !compared?.isWhole && <Whole label="The whole answer" answer={answer} />}
      {compared?.form === "json" && (
        <p class="aside">Every difference in the text is marked, even one that the comparison allows.</p>
      )}
    </>
  );
}

/** The answer at each turn of a conversation, where the report holds them all. */
export function EveryAnswer({ result: { answers, restarts } }: { result: Result }): JSX.Element {
  return (
    <>
      {answers?.map((each, turn) =>
        restarts?.includes(turn) ? (
          <Block key={turn} label={turnName(turn)} text="restart" />
        ) : (
          <Whole key={turn} label={turnName(turn)} answer={each} />
        ),
      )}
    </>
  );
}

function Whole({ label, answer }: { label: string; answer: StoredAnswer }): JSX.Element {
  if (answer.value !== undefined) return <ValueView label={label} value={answer.value} />;
  if (answer.valueBase64 !== undefined) return <Bytes label={label} base64={answer.valueBase64} />;
  return <Block label={label} text={describeAnswer(answer)} />;
}

const FAULTS = { wrong: "broke the pattern", missing: "was expected", extra: "is one too many" } as const;
const LONGEST = 300;

/** A failing case's requests, each beside its reply. */
function ExchangeView({ http }: { http: StoredHttp }): JSX.Element {
  const steps = exchangeSteps(http);
  const unlisted = http.moreRequests ? `And ${counted(http.moreRequests, "more request")}.` : unlistedIn(http);
  if (steps.length === 0) return <p class="aside">{unlisted ?? "No request was made."}</p>;
  return (
    <table class="exchange">
      {unlisted && <caption>{unlisted}</caption>}
      <thead>
        <tr>
          <th scope="col">No.</th>
          <th scope="col">Request</th>
          <th scope="col">Reply</th>
        </tr>
      </thead>
      <tbody>
        {steps.map(({ number, request, reply, fault }) => (
          <tr key={number} class={fault ? "fail" : request === undefined ? "unused" : undefined}>
            <th scope="row">{number}</th>
            <td>
              <code>{visible(clipped(request ?? NOT_MADE, LONGEST))}</code>
              {fault && (
                <small>
                  <Icon of="fail" /> {FAULTS[fault]}
                </small>
              )}
            </td>
            <td>
              <code>{visible(clipped(reply, LONGEST))}</code>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
