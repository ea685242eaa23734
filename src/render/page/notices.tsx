import type { ComponentChildren, JSX } from "preact";
import { counted, visible } from "../../text/visible.ts";
import { enabledCount } from "../standing.ts";
import { describeSelection, type Unrun } from "../view.ts";
import { Icon } from "./marks.tsx";
import type { Sheet } from "./sheet.ts";

const MAX_PROBLEMS = 3;

export function Notice({ tone, children }: { tone: "fail" | "gap"; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`notice ${tone}`}>
      <Icon of={tone} />
      <div>{children}</div>
    </div>
  );
}

interface Props {
  readonly sheet: Sheet;
  readonly unrun: readonly Unrun[];
  /** What the link names and the page doesn't have. */
  readonly unknown: string | undefined;
}

/** Warnings that the scores don't show: subjects that could not run, partial reports, doubtful passes and problems. */
export function Notices({ sheet, unrun, unknown }: Props): JSX.Element {
  const partial = new Map<string, string[]>();
  for (const column of sheet.columns) {
    const how = describeSelection(column);
    if (how === undefined) continue;
    const text = `only ${how} (${counted(enabledCount(column.counts) + column.counts.disabled, "case")})`;
    partial.set(text, [...(partial.get(text) ?? []), column.subject.name]);
  }
  return (
    <div class="notices">
      {unknown && <Notice tone="gap">This page has no {visible(unknown)}, which the link names.</Notice>}
      {unrun.map(({ suite, subject, cutShort }) => (
        <Notice key={`${suite} ${subject}`} tone="fail">
          <strong>
            {visible(subject)} {cutShort ? "was stopped by --bail" : "could not be run"}
          </strong>{" "}
          on {visible(suite)}, and has no column here.
        </Notice>
      ))}
      {Array.from(partial, ([text, names]) => (
        <Notice key={text} tone="gap">
          <strong>Not the whole suite.</strong> {visible(names.join(", "))} ran {text}.
        </Notice>
      ))}
      {sheet.columns.flatMap(({ key, warnings }) =>
        warnings.map((warning) => (
          <Notice key={`${key} ${warning}`} tone="gap">
            <strong>A warning about {visible(key)}.</strong> {visible(warning)}
          </Notice>
        )),
      )}
      {sheet.columns.map(({ key, problems }) => {
        const lines = problems.map(({ message }) => <p key={message}>{visible(message)}</p>);
        return (
          problems.length > 0 && (
            <Notice key={key} tone="fail">
              <strong>
                {visible(key)} has {counted(problems.length, "problem")} that no single case accounts for.
              </strong>
              {lines.slice(0, MAX_PROBLEMS)}
              {lines.length > MAX_PROBLEMS && (
                <details>
                  <summary>{lines.length - MAX_PROBLEMS} more</summary>
                  {lines.slice(MAX_PROBLEMS)}
                </details>
              )}
            </Notice>
          )
        );
      })}
    </div>
  );
}
