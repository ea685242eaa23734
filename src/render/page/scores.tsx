import type { JSX } from "preact";
import { countOf } from "../../report/report.ts";
import { counted, grouped, visible } from "../../text/visible.ts";
import { enabledCount, percentPassed } from "../standing.ts";
import { describeUnrun, type Unrun } from "../view.ts";
import type { Column } from "./data.ts";
import { goToCases } from "./focus.ts";
import { Bar, Icon } from "./marks.tsx";
import { hrefOf, type Route } from "./route.ts";

const TONES = { full: "pass", incomplete: "gap", partial: "absent", failing: "fail" } as const;
const SHOWN_BY = { fail: "fail", stale: "stale", advisory: "advisories", gap: "gaps", unclaimed: "unclaimed" } as const;

interface Props {
  readonly columns: readonly Column[];
  readonly unrun: readonly Unrun[];
  readonly route: Route;
}

export function Scores({ columns, unrun, route }: Props): JSX.Element {
  const cards = columns.length + unrun.length;
  return (
    <section class="scores" aria-label="Implementations" style={{ "--across": cardsPerRow(cards) }}>
      {columns.map((column) => (
        <Score key={column.key} column={column} suite={route.suite} />
      ))}
      {unrun.map(({ suite, subject, cutShort }) => (
        <article key={JSON.stringify([suite, subject])} class="score unrun">
          <h2>
            {visible(subject)} <small>on {visible(suite)}</small>
          </h2>
          <p class="standing fail">
            <Icon of="fail" />
            <span>{describeUnrun({ suite, subject, cutShort })}</span>
          </p>
        </article>
      ))}
    </section>
  );
}

/** How many cards to put in a row, so that the rows are about equally full. */
const cardsPerRow = (cards: number): number => Math.max(3, Math.ceil(cards / Math.ceil(cards / 5)));

function Score({ column, suite }: { column: Column; suite: string | undefined }): JSX.Element {
  const { key, subject, counts, musts, problems, selection, standing, warnings } = column;
  const tone =
    standing === "incomplete" && counts.gap + countOf(counts, "advisory") + warnings.length === 0
      ? "unclaimed"
      : TONES[standing];
  return (
    <article class="score">
      <h2>
        {visible(subject.name)} <small>{visible(subject.version ?? "")}</small>
      </h2>
      <p class="figure">
        <strong>{percentPassed(musts ?? counts)}</strong>
        <span>
          {grouped((musts ?? counts).pass)} of {grouped(enabledCount(musts ?? counts))}
          {musts && " must"}
          {selection && (selection.shard ? ` in shard ${selection.shard}` : " selected")}
        </span>
      </p>
      <Bar counts={counts} />
      <p class={`standing ${tone}`}>
        <Icon of={tone} />
        <span>{column.conclusion}</span>
      </p>
      <p class="counts">
        {(Object.keys(SHOWN_BY) as (keyof typeof SHOWN_BY)[])
          .filter((verdict) => countOf(counts, verdict) > 0)
          .map((verdict) => (
            <a key={verdict} href={hrefOf({ suite, subject: key, show: SHOWN_BY[verdict] })} onClick={goToCases}>
              {grouped(countOf(counts, verdict))} {verdict === "gap" ? "in gaps" : verdict}
            </a>
          ))}
        {column.strict && <span>strict</span>}
        {problems.length > 0 && <span>{counted(problems.length, "problem")}</span>}
        {counts.disabled > 0 && <span>{grouped(counts.disabled)} disabled</span>}
      </p>
    </article>
  );
}
