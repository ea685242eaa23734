import { Fragment, type JSX } from "preact";
import { type Json, printJson } from "../../json/index.ts";
import type { Turn } from "../../judge/case.ts";
import { describeOracle, type Oracle } from "../../judge/oracle.ts";
import type { Script } from "../../judge/script.ts";
import { visible } from "../../text/visible.ts";
import type { CaseDetail } from "./data.ts";
import { Icon } from "./marks.tsx";
import { Block, Bytes, ValueView } from "./value.tsx";

interface Props {
  readonly detail: CaseDetail;
  /** For each turn that failed, who failed it. */
  readonly failers: ReadonlyMap<number, readonly string[]>;
}

/** What a case asks, and what it takes as right. */
export function CaseQuestion({ detail, failers }: Props): JSX.Element {
  const { description, place, kind, tags, requires, compare, folder, timeout, turns, level, covers } = detail;
  const facts = Object.entries({
    kind,
    level,
    covers: covers?.join(", "),
    tags: tags?.join(", "),
    requires: requires?.join(", "),
    compare: compare && printJson(compare),
    folder: folder && "an empty one of its own",
    timeout: timeout && `${timeout} s`,
    source: place,
  }).filter(([, text]) => text);
  const known = kind !== undefined || detail.expect !== undefined;
  return (
    <>
      {description && <p class="description">{description.trim().split(/\r?\n/).map(visible).join("\n")}</p>}
      {facts.length > 0 && (
        <dl class="facts">
          {facts.map(([name, text]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{visible(text as string)}</dd>
            </div>
          ))}
        </dl>
      )}
      {!known && (
        <p class="aside">
          A report holds only the inputs that failed. A page made with <code>--suite</code> shows every case whole.
        </p>
      )}
      {known &&
        [detail, ...(turns ?? [])].map((turn, at) => (
          <Fragment key={at}>
            {turns && (
              <h3>
                {turnName(at)}{" "}
                {failers.has(at) && (
                  <span class="verdict fail">
                    <Icon of="fail" />
                    failed by {visible(failers.get(at)?.join(", ") ?? "")}
                  </span>
                )}
              </h3>
            )}
            <QuestionView turn={turn} />
          </Fragment>
        ))}
      {detail.http && (
        <div class="question">
          <ValueView label="Replies" value={repliesOf(detail.http)} />
          {detail.http.requests !== undefined && <ValueView label="Expected requests" value={detail.http.requests} />}
        </div>
      )}
    </>
  );
}

/** The list alone, unless the script says more of what is served. */
function repliesOf({ replies = [], requests, quiet, ...rest }: Script): Json {
  return (Object.keys(rest).length > 0 ? { replies, ...rest } : replies) as Json;
}

export const turnName = (turn: number): string => (turn === 0 ? "Opening" : `Turn ${turn}`);

export function QuestionView({
  turn: { input, inputBase64, now, expect, tolerate, restart },
}: {
  turn: Turn;
}): JSX.Element {
  if (restart) return <p class="aside">Restart: the process is killed, and another is started.</p>;
  const label = now === undefined ? "Input" : `Input at ${visible(now)}`;
  return (
    <div class="question">
      {input !== undefined ? (
        <ValueView label={label} value={input} />
      ) : inputBase64 !== undefined ? (
        <Bytes label={label} base64={inputBase64} />
      ) : (
        <Block label={label} text="none" />
      )}
      <Expected oracle={expect} />
      {tolerate && <Block label="Tolerated" text={describeOracle(tolerate)} />}
    </div>
  );
}

function Expected({ oracle }: { oracle: Oracle | undefined }): JSX.Element {
  if (oracle?.value !== undefined) return <ValueView label="Expected" value={oracle.value} />;
  if (oracle?.valueBase64 !== undefined) return <Bytes label="Expected" base64={oracle.valueBase64} />;
  if (oracle?.includes !== undefined) return <ValueView label="Expected to include" value={oracle.includes} />;
  if (oracle?.schema !== undefined) return <ValueView label="Expected to satisfy" value={oracle.schema} />;
  if (oracle?.matches !== undefined) return <ValueView label="Expected to match" value={oracle.matches} />;
  if (oracle?.custom === null) return <Block label="Expected" text="what the suite's judge accepts" />;
  if (oracle?.custom !== undefined) return <ValueView label="Expected by the suite's judge" value={oracle.custom} />;
  return <Block label="Expected" text={describeOracle(oracle)} />;
}
