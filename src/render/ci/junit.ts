import { chunked } from "../../json/index.ts";
import { isFailing, type Result } from "../../judge/result.ts";
import { countFailing } from "../../report/report.ts";
import { xml } from "../../text/xml.ts";
import { headline } from "../explain/explain.ts";
import { printRows } from "../explain/row.ts";
import { allWarningsOf, describeUnrun, detailRows, reportTitle, rowsOf, type Unrun, type View } from "../view.ts";

type Attributes = Readonly<Record<string, string | number | undefined>>;

function startOf(name: string, attributes: Attributes): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${[name, ...given.map(([key, value]) => `${key}="${xml(String(value))}"`)].join(" ")}`;
}

const element = (name: string, attributes: Attributes, content = ""): string =>
  `${startOf(name, attributes)}${content === "" ? "/>" : `>${content}</${name}>`}`;

const escapedLines = (lines: readonly string[]): string => lines.map(xml).join("\n");

/** Jenkins splits this at its last dot, into a package and a class, so the subject's name must have none. */
const classnameOf = (suite: string, subject: string): string => `${suite}.${subject.replaceAll(".", "_")}`;

/** What fails the run is a failure, and any other case that did not pass is skipped. Each problem is one more case, an error. */
export function* junitChunks(views: readonly View[], unrun: readonly Unrun[]): Generator<string> {
  const sum = (count: (view: View) => number): number => views.reduce((total, view) => total + count(view), 0);
  // The schema of Jenkins's xUnit plugin allows no "skipped" among the totals.
  const totals = {
    tests: sum((view) => sumsOf(view).tests) + unrun.length,
    failures: sum((view) => sumsOf(view).failures),
    errors: sum((view) => sumsOf(view).errors) + unrun.length,
    time: views.some(({ durations }) => durations)
      ? sum(({ durations }) => durations?.total ?? 0).toFixed(3)
      : undefined,
  };
  yield `<?xml version="1.0" encoding="UTF-8"?>\n${startOf("testsuites", totals)}>\n`;
  for (const view of views) yield* chunked(linesOf(view));
  for (const pair of unrun) yield `${unrunSuite(pair)}\n`;
  yield "</testsuites>\n";
}

const problemsOf = (view: View): NonNullable<View["problems"]> => view.problems ?? view.report.problems;

function sumsOf(view: View): Record<"tests" | "failures" | "errors" | "skipped", number> {
  const { counts, results } = view.report;
  const errors = problemsOf(view).length;
  const failures = countFailing(view.report);
  return { tests: results.length + errors, failures, errors, skipped: results.length - counts.pass - failures };
}

function* linesOf(view: View): Generator<string> {
  const { report, durations } = view;
  const classname = classnameOf(report.suite.name, report.subject.name);
  const properties = Object.entries({ digest: report.digest, ...report.counts }).map(([name, value]) =>
    element("property", { name, value }),
  );
  yield `${startOf("testsuite", { name: reportTitle(report), ...sumsOf(view), time: durations?.total.toFixed(3) })}>\n`;
  yield `${element("properties", {}, properties.join(""))}\n`;
  for (const result of report.results) {
    const time = durations?.ofCase(result.id).toFixed(3);
    yield `${element("testcase", { name: result.id, classname, time }, outcomeOf(view, result))}\n`;
  }
  for (const [at, { reason, message, detail }] of problemsOf(view).entries()) {
    const error = element("error", { type: reason, message }, escapedLines(printRows(detailRows(detail, 200))));
    yield `${element("testcase", { name: `(problem ${at + 1})`, classname, time: durations && "0.000" }, error)}\n`;
  }
  if (allWarningsOf(view).length > 0) yield `${element("system-err", {}, escapedLines(allWarningsOf(view)))}\n`;
  yield "</testsuite>\n";
}

function unrunSuite(pair: Unrun): string {
  const { suite, subject, cutShort } = pair;
  const message = cutShort ? "--bail stopped the run after too many failures." : "The subject could not be run.";
  const error = element("error", { type: "not-run", message });
  const only = element("testcase", { name: `(${describeUnrun(pair)})`, classname: classnameOf(suite, subject) }, error);
  return element("testsuite", { name: `${subject} on ${suite}`, tests: 1, failures: 0, errors: 1, skipped: 0 }, only);
}

function outcomeOf(view: View, result: Result): string {
  const { verdict, reason, gap, note } = result;
  if (verdict === "pass") return "";
  if (isFailing(verdict, view.report.strict)) {
    const text = escapedLines(printRows(rowsOf(view, result, { width: 2000, detailLines: 200, parts: Infinity })));
    return element("failure", { type: verdict === "fail" ? reason : verdict, message: headline(result) }, text);
  }
  if (verdict === "advisory") {
    const text = escapedLines(printRows(rowsOf(view, result)));
    return element("skipped", { type: verdict, message: `${verdict}: ${headline(result)}` }, text);
  }
  const why = verdict === "gap" ? `${gap}: ${view.report.gaps?.find(({ id }) => id === gap)?.reason}` : note;
  return element("skipped", { type: verdict, message: `${verdict}: ${why}` });
}
