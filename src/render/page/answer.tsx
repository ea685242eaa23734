import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Result, StoredAnswer } from "../../judge/result.ts";
import { describeAnswer, explain } from "../explain/explain.ts";
import { turnName } from "./case-question.tsx";
import { comparedIn, isNested } from "./compared.ts";
import { DifferenceView } from "./difference.tsx";
import { ExchangeView } from "./exchange.tsx";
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
