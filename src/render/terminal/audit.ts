import type { Audit } from "../../commands/audit/audit.ts";
import type { TrivialSubject } from "../../commands/audit/baselines.ts";
import type { Conflict } from "../../commands/audit/conflicts.ts";
import type { LaxOracle } from "../../commands/audit/lax-oracles.ts";
import { printPlace } from "../../errors.ts";
import type { Json } from "../../json/index.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { describeOracle } from "../../judge/oracle.ts";
import { clipped, counted, grouped, visible } from "../../text/visible.ts";
import { turnTitle } from "../view.ts";
import type { Paint } from "./colour.ts";

const SUBJECTS = { echo: "echo the input", refuse: "always refuse", constant: "best constant" } as const;
const UNLESS = {
  "member-order": "unless the order of members matters",
  features: "unless no subject claims the features of both",
  judge: "unless the suite's judge accepts one answer for both",
} as const;

const short = (text: string): string => visible(clipped(text, 100));

/** `most` caps each list. */
export function printAudit(audit: Audit, paint: Paint, most: number): string {
  const { total, custom, variable, baselines, contradictions, possible, duplicates, lax, leaks } = audit;
  const listed = <Item>(items: readonly Item[], lines: (item: Item) => string | string[], cap = most): string[] => [
    ...items.slice(0, cap).flatMap(lines),
    ...(items.length > cap ? [paint("dim", `… and ${grouped(items.length - cap)} more`)] : []),
  ];
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
  const ids = (cases: readonly Case[]): string[] => indented(listed(cases, ({ id }) => visible(id)));
  const section = <Item>(title: string, items: readonly Item[], lines: (item: Item) => string | string[]): string[] =>
    items.length === 0
      ? [`${title}: none`]
      : [paint("bold", `${title}: ${grouped(items.length)}`), ...indented(listed(items, lines))];

  const baselineLines = ({ name, passed, answers }: TrivialSubject): string[] => {
    const score = `passes ${grouped(passed.length)} of ${grouped(total)} (${Math.floor((100 * passed.length) / total)}%)`;
    const kinds = new Set(passed.map(({ kind }) => kind));
    const said = [...answers].filter(([kind, { error }]) => kinds.has(kind) && !(name === "refuse" && error === true));
    return [
      `${SUBJECTS[name].padEnd(14)}  ${passed.length === total ? paint("red", score) : score}`,
      ...indented(
        listed(said, ([kind, oracle]) => paint("dim", `to ${visible(kind)} it says ${short(describeOracle(oracle))}`)),
      ),
      ...ids(passed),
    ];
  };
  const whole = baselines.filter(({ passed }) => passed.length === total).map(({ name }) => `"${SUBJECTS[name]}"`);
  const defects = [
    contradictions.length > 0 &&
      `no subject can pass it, because of ${counted(contradictions.length, "contradiction")}`,
    whole.length > 0 && `all of it is passed by ${whole.join(" and by ")}`,
  ].filter(Boolean);
  return [
    paint("bold", "Trivial subjects"),
    ...indented(baselines.flatMap(baselineLines)),
    ...(custom > 0
      ? [`  Only the suite's judge can read the oracle of ${counted(custom, "case")}, so a better constant may exist.`]
      : []),
    "",
    ...(variable > 0
      ? [
          `No contradiction or lax "expect" is sought in ${counted(variable, "case")} with "http", "folder" or a $save.`,
          "",
        ]
      : []),
    ...section("Contradictions", contradictions, conflictLines),
    ...(possible.length > 0 ? section("Possible contradictions", possible, conflictLines) : []),
    ...section("Sets of duplicates", duplicates, (cases) =>
      listed(cases, ({ id }) => visible(id), Math.max(most, 2)).join("  =  "),
    ),
    ...section("Oracles that accept anything", lax, laxLine),
    ...section("Places where inputs contain their answer", leaks, ({ kind, pointer, cases }) => [
      `${pointer === "" ? "the text" : short(pointer)} of ${visible(kind)}, in ${counted(cases.length, "case")}`,
      ...ids(cases),
    ]),
    "",
    audit.isSound
      ? `${paint("green", "✓")} ${visible(audit.suite)}: ${counted(total, "case")}, no contradiction, and no trivial subject passes them all`
      : `${paint("red", "✗")} ${visible(audit.suite)}: ${defects.join("; ")}`,
  ].join("\n");
}

const laxLine = ({ testCase, turn, accepts }: LaxOracle): string => `${turnTitle(testCase, turn)}  accepts ${accepts}`;

function conflictLines({ cases, turn, unless }: Conflict): string[] {
  const [first, second] = cases.map((testCase) => {
    const at = Math.min(turn, testCase.turns?.length ?? 0);
    const place = testCase.place ? `  ${visible(printPlace(testCase.place()))}` : "";
    return `${turnTitle(testCase, at)} expects ${short(describeOracle(turnsOf(testCase)[at]?.expect))}${place}`;
  });
  return [`${first}`, `  but ${second}`, ...(unless ? [`  ${UNLESS[unless]}`] : [])];
}

/** Every finding, with cases by id. */
export function auditData(audit: Audit): Json {
  const ids = (cases: readonly Case[]): string[] => cases.map(({ id }) => id);
  const conflict = (each: Conflict): object => ({ ...each, cases: ids(each.cases) });
  return {
    suite: audit.suite,
    cases: audit.total,
    sound: audit.isSound,
    customOracles: audit.custom,
    ...(audit.variable > 0 && { notExamined: audit.variable }),
    subjects: audit.baselines.map(({ name, answers, passed }) => ({
      name,
      answers: Object.fromEntries(answers),
      passes: ids(passed),
    })),
    contradictions: audit.contradictions.map(conflict),
    possibleContradictions: audit.possible.map(conflict),
    duplicates: audit.duplicates.map(ids),
    acceptAnything: audit.lax.map(({ testCase, turn, accepts }) => ({ id: testCase.id, turn, accepts })),
    containAnswer: audit.leaks.map((leak) => ({ ...leak, cases: ids(leak.cases) })),
  } as Json;
}
