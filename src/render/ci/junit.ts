import { isFailing } from "../../judge/judge.ts";
import type { Result } from "../../report/report.ts";
import { xml } from "../../text/xml.ts";
import { headline } from "../explain.ts";
import { printRows } from "../row.ts";
import { allWarningsOf, describeUnrun, detailRows, reportTitle, rowsOf, type Unrun, type View } from "../view.ts";

function element(
  name: string,
  attributes: Readonly<Record<string, string | number | undefined>>,
  content = "",
): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = [name, ...given.map(([key, value]) => `${key}="${xml(String(value))}"`)].join(" ");
  return content === "" ? `<${start}/>` : `<${start}>${content}</${name}>`;
}

const escapedLines = (lines: readonly string[]): string => lines.map(xml).join("\n");
const block = (children: readonly string[]): string => `\n${children.join("\n")}\n`;

/** Jenkins splits this at its last dot, into a package and a class, so the subject's name must have none. */
const classnameOf = (suite: string, subject: string): string => `${suite}.${subject.replaceAll(".", "_")}`;

/** `fail` and `stale` are failures; `gap`, `unclaimed` and `disabled` are skipped; each problem is one more case, an error. */
export function printJUnit(views: readonly View[], unrun: readonly Unrun[]): string {
  // The schema of Jenkins's xUnit plugin allows no "skipped" among the totals.
  const total = { tests: 0, failures: 0, errors: 0 };
  let seconds: number | undefined;
  const suites = views.map((view) => {
    const { report, durations } = view;
    const { counts, results } = report;
    const problems: NonNullable<View["problems"]> = view.problems ?? report.problems;
    const sums = {
      tests: results.length + problems.length,
      failures: counts.fail + counts.stale,
      errors: problems.length,
      skipped: counts.gap + counts.unclaimed + counts.disabled,
    };
    for (const key of ["tests", "failures", "errors"] as const) total[key] += sums[key];
    if (durations) seconds = (seconds ?? 0) + durations.total;
    const timeOf = (id: string): string | undefined => durations && (durations.byId.get(id) ?? 0).toFixed(3);
    const classname = classnameOf(report.suite.name, report.subject.name);
    const properties = Object.entries({ digest: report.digest, ...counts }).map(([name, value]) =>
      element("property", { name, value }),
    );
    const children = [
      element("properties", {}, properties.join("")),
      ...results.map((result) =>
        element("testcase", { name: result.id, classname, time: timeOf(result.id) }, outcomeOf(view, result)),
      ),
      ...problems.map(({ reason, message, detail }, at) => {
        const error = element("error", { type: reason, message }, escapedLines(printRows(detailRows(detail, 200))));
        return element("testcase", { name: `(problem ${at + 1})`, classname, time: durations && "0.000" }, error);
      }),
      ...(allWarningsOf(view).length > 0 ? [element("system-err", {}, escapedLines(allWarningsOf(view)))] : []),
    ];
    return element(
      "testsuite",
      { name: reportTitle(report), ...sums, time: durations?.total.toFixed(3) },
      block(children),
    );
  });
  for (const pair of unrun) {
    const { suite, subject, cutShort } = pair;
    const message = cutShort ? "--bail stopped the run after too many failures." : "The subject could not be run.";
    const error = element("error", { type: "not-run", message });
    const only = element(
      "testcase",
      { name: `(${describeUnrun(pair)})`, classname: classnameOf(suite, subject) },
      error,
    );
    suites.push(
      element("testsuite", { name: `${subject} on ${suite}`, tests: 1, failures: 0, errors: 1, skipped: 0 }, only),
    );
    total.tests++;
    total.errors++;
  }
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", { ...total, time: seconds?.toFixed(3) }, block(suites))}\n`;
}

function outcomeOf(view: View, result: Result): string {
  const { verdict, reason, gap, note } = result;
  if (verdict === "pass") return "";
  if (isFailing(verdict)) {
    const text = escapedLines(printRows(rowsOf(view, result, { width: 2000, detailLines: 200 })));
    return element("failure", { type: reason ?? verdict, message: headline(result) }, text);
  }
  const why = verdict === "gap" ? `${gap}: ${view.report.gaps?.find(({ id }) => id === gap)?.reason}` : note;
  return element("skipped", { type: verdict, message: `${verdict}: ${why}` });
}
