import type { JSX } from "preact";
import { isArray, isObject, type Json, printJson, typeOf } from "../../json/index.ts";
import type { Result, StoredAnswer } from "../../report/report.ts";
import { describeAnswer, explain } from "../explain.ts";
import type { Row } from "../row.ts";
import { turnName } from "./case-question.tsx";
import { Difference } from "./difference.tsx";
import { Block, Value } from "./value.tsx";

const WIDTH = 300;
/** Past this many characters, the page shows no diff of two values. The rows still say where they first differ. */
const LONGEST_COMPARED = 200_000;

const isNested = (value: Json | undefined): boolean => isArray(value) || isObject(value);

/** A result's explanation as in the terminal, followed by the full values. */
export function Answer({ result }: { result: Result }): JSX.Element {
  const { reason, expect, answer, answers, other } = result;
  const got = answer?.value;
  const wanted = expect?.sameAs === undefined ? expect?.value : other?.value;
  const comparable =
    reason === "mismatch" &&
    wanted !== undefined &&
    got !== undefined &&
    typeOf(wanted) === typeOf(got) &&
    (typeof got === "string" || isNested(got)) &&
    printJson(wanted) !== printJson(got) &&
    printJson([wanted, got]).length <= LONGEST_COMPARED;
  const all = explain(result, WIDTH).filter(({ label }) => label !== "input" && label !== "now");
  // For two texts the diff replaces these rows, except the one that names the differing code points.
  const repeats = ({ label, text }: Row): boolean =>
    ["expected", "got", "diff"].includes(label) || (label === "" && !text.startsWith("at character"));
  const rows =
    comparable && typeof got === "string"
      ? all.filter((row) => !repeats(row)).map((row) => ({ ...row, label: row.label || "differs" }))
      : all;
  const tooLong = answer !== undefined && (isNested(got) || describeAnswer(answer).length > WIDTH);

  return (
    <>
      {rows.length > 0 && (
        <div class="rows">
          {rows.map(({ label, text, tone }, at) => (
            <p key={at}>
              <span>{label}</span> <code class={tone}>{text}</code>
            </p>
          ))}
        </div>
      )}
      {comparable ? (
        <Difference expected={wanted} got={got} />
      ) : (
        tooLong && <Whole label="The whole answer" answer={answer} />
      )}
      {comparable && isNested(got) && (
        <p class="aside">Every difference in the text is marked, even one that the comparison allows.</p>
      )}
      {answers?.map((each, turn) => (
        <Whole key={turn} label={turnName(turn)} answer={each} />
      ))}
    </>
  );
}

function Whole({ label, answer }: { label: string; answer: StoredAnswer }): JSX.Element {
  if (answer.value !== undefined) return <Value label={label} value={answer.value} />;
  return <Block label={label} text={describeAnswer(answer)} />;
}
