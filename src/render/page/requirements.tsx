import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { groupBy } from "../../group-by.ts";
import { type CaseEntry, type LevelTally, lacksCase, printPercent, talliesByLevel } from "../../report/coverage.ts";
import { counted, grouped, visible } from "../../text/visible.ts";
import type { CoverageProps } from "./coverage.tsx";
import type { PageRequirement } from "./data.ts";
import { useGoToRequirement } from "./focus.ts";
import { Bar, Icon } from "./marks.tsx";
import { hrefOf } from "./route.ts";

const FILTERS: Readonly<Record<string, readonly [label: string, holds: (each: PageRequirement) => boolean]>> = {
  all: ["All", () => true],
  uncovered: ["No case", lacksCase],
  covered: ["Covered", ({ status }) => status === "covered"],
  "not-passed": ["Not passed", ({ worst }) => worst.some(({ entry }) => entry !== "pass")],
  "not-tested": ["Not tested", ({ status }) => status === "not-tested"],
};
/** A requirement with more cases lists them only when it is asked to. */
const FEW_CASES = 3;
const MOST_CASES = 500;
/** In pixels, as in the style sheet. */
const COLUMN_WIDTH = 116;

function useWidth(): number {
  const [width, setWidth] = useState(document.body.clientWidth);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(document.body.clientWidth);
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return width;
}

/** The requirements by section, below the musts that have no case. */
export function Requirements(props: CoverageProps): JSX.Element {
  const { coverage, sheet, route } = props;
  const { requirements } = coverage;
  const show = route.show !== undefined && Object.hasOwn(FILTERS, route.show) ? route.show : "all";
  const known = useMemo(() => new Set(sheet?.ids), [sheet]);
  const inProse = useMemo(
    () => new Set(coverage.specs.flatMap(({ blocks }) => blocks.flatMap(({ marks }) => marks.map(([, , id]) => id)))),
    [coverage],
  );
  const hasRoom = useWidth() >= 620 + COLUMN_WIDTH * (sheet?.columns.length ?? 0);
  useGoToRequirement(route);
  const shown = requirements.filter(FILTERS[show]?.[1] ?? Boolean);
  const isUrgent = (each: PageRequirement): boolean => each.level === "must" && lacksCase(each);
  const urgent = shown.filter(isUrgent);
  const sections = groupBy(
    shown.filter((each) => !isUrgent(each)),
    ({ section }) => section ?? "Requirements",
  );
  const group = (title: string, items: readonly PageRequirement[], namesSections = false): JSX.Element => (
    <tbody key={`${namesSections} ${title}`}>
      <tr class="section">
        <th scope="rowgroup" colSpan={2 + (sheet?.columns.length ?? 0)}>
          <h2>
            {visible(title)} <small>{grouped(items.length)}</small>
          </h2>
        </th>
      </tr>
      {items.map((each) => (
        <Row
          key={each.id}
          {...props}
          requirement={each}
          known={known}
          isInProse={inProse.has(each.id)}
          namesSection={namesSections}
        />
      ))}
    </tbody>
  );
  return (
    <>
      <div class="levels">
        {talliesByLevel(requirements).map((tally) => (
          <LevelCard key={tally.level} tally={tally} />
        ))}
      </div>
      <nav class="filters" aria-label="Filters">
        {Object.entries(FILTERS).map(([name, [label, holds]]) => {
          const count = requirements.filter(holds).length;
          const href = hrefOf({ suite: route.suite, view: "requirements", show: name });
          return (
            count > 0 && (
              <a key={name} href={href} aria-current={name === show ? "true" : undefined}>
                {label} <span>{grouped(count)}</span>
              </a>
            )
          );
        })}
      </nav>
      {requirements[0]?.text === "" && (
        <p class="status">
          A report holds only the ids of requirements. A page made with <code>--suite</code> shows their texts.
        </p>
      )}
      <table class={`requirements ${hasRoom ? "" : "stacked"}`}>
        <thead>
          <tr>
            <th scope="col">Requirement</th>
            <th scope="col">Cases</th>
            {sheet?.columns.map(({ key }) => (
              <th key={key} scope="col" class="entry">
                {visible(key)}
              </th>
            ))}
          </tr>
        </thead>
        {urgent.length > 0 && group("MUSTs with no case", urgent, true)}
        {Array.from(sections, ([title, items]) => group(title, items))}
      </table>
    </>
  );
}

function LevelCard({ tally }: { tally: LevelTally }): JSX.Element {
  const { level, covered, lacking, notTested } = tally;
  return (
    <section class="score" aria-label={level}>
      <h2>{level.toUpperCase()}</h2>
      <p class="figure">
        {covered + lacking > 0 && (
          <>
            <b>{printPercent(tally)}</b> {grouped(covered)} of {grouped(covered + lacking)} with a case
            {notTested > 0 && ", "}
          </>
        )}
        {notTested > 0 && `${grouped(notTested)} not tested on purpose`}
      </p>
      <Bar counts={{ pass: covered, [level === "must" ? "fail" : "gap"]: lacking }} />
    </section>
  );
}

interface RowProps extends CoverageProps {
  readonly requirement: PageRequirement;
  /** The cases that the page can open. */
  readonly known: ReadonlySet<string>;
  readonly isInProse: boolean;
  readonly namesSection: boolean;
}

function Row({ requirement, sheet, route, known, isInProse, namesSection }: RowProps): JSX.Element {
  const { id, level, text, section, place, status, cases, worst, notTested } = requirement;
  const [isOpen, setOpen] = useState(false);
  const caseHref = (name: string): string | undefined =>
    known.has(name) ? hrefOf({ ...route, requirement: id, case: name }) : undefined;
  const list = (): JSX.Element => (
    <ul>
      {cases.slice(0, MOST_CASES).map((name) => (
        <li key={name}>
          <a href={caseHref(name)}>{visible(name)}</a>
        </li>
      ))}
      {cases.length > MOST_CASES && <li>and {grouped(cases.length - MOST_CASES)} more</li>}
    </ul>
  );
  return (
    <tr data-requirement={id} tabIndex={-1} class={id === route.requirement ? "chosen" : undefined}>
      <th scope="row">
        <p>
          <span class="level">{level}</span> {visible(text.replace(/\s+/g, " ") || id)}
        </p>
        <small>
          {text !== "" && <code>{visible(id)}</code>}
          {namesSection && section !== undefined && <span>{visible(section)}</span>}
          {place !== undefined && (
            <a href={isInProse ? hrefOf({ suite: route.suite, view: "spec", requirement: id }) : undefined}>
              {visible(place)}
            </a>
          )}
        </small>
      </th>
      <td class="citing">
        {status !== "covered" && <span class={`verdict ${toneOf(requirement)}`}>{STATUS_WORDS[status]}</span>}
        {notTested && <p>{visible(notTested.replace(/\s+/g, " "))}</p>}
        {cases.length > FEW_CASES ? (
          <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
            <summary>{counted(cases.length, "case")}</summary>
            {isOpen && list()}
          </details>
        ) : (
          cases.length > 0 && list()
        )}
      </td>
      {sheet?.columns.map(({ key }, at) => {
        const own = worst[at];
        return (
          <td key={key} class="entry">
            {own && <Standing subject={key} entry={own.entry} href={caseHref(own.case)} />}
          </td>
        );
      })}
    </tr>
  );
}

export const STATUS_WORDS: Readonly<Record<PageRequirement["status"], string>> = {
  covered: "covered",
  uncovered: "no case",
  "only-disabled": "only disabled cases",
  "not-tested": "not tested",
};

/** The class that gives a requirement its colour. Green is kept for passes, since a covered one may well fail. */
export const toneOf = ({ level, status }: Pick<PageRequirement, "level" | "status">): string =>
  status === "covered" ? "unclaimed" : status === "not-tested" ? "disabled" : level === "must" ? "fail" : "gap";

function Standing({
  subject,
  entry,
  href,
}: {
  subject: string;
  entry: CaseEntry;
  href: string | undefined;
}): JSX.Element {
  const mark = entry === "not-run" ? "absent" : entry;
  return (
    <a class={`verdict ${mark}`} href={href}>
      <Icon of={mark} />
      <span class="subject">{visible(subject)}: </span>
      {entry.replace("-", " ")}
    </a>
  );
}
