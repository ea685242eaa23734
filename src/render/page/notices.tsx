import { type ComponentChildren, Fragment, type JSX } from "preact";
import { counted, visible } from "../../text/visible.ts";
import { enabledCount } from "../standing.ts";
import { describeSelection, type Unrun } from "../view.ts";
import { Icon } from "./marks.tsx";
import type { Sheet } from "./sheet.ts";

const MAX_MESSAGES = 3;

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

/** What the scores don't show: subjects that could not run, partial reports, problems and warnings. */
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
      {unrun.map(({ suite, subject }) => (
        <Notice key={`${suite} ${subject}`} tone="fail">
          <strong>{visible(subject)} could not be run</strong> on {visible(suite)}, and has no column here.
        </Notice>
      ))}
      {Array.from(partial, ([text, names]) => (
        <Notice key={text} tone="gap">
          <strong>Not the whole suite.</strong> {visible(names.join(", "))} ran {text}.
        </Notice>
      ))}
      {sheet.columns.map(({ key, problems, warnings = [] }) => (
        <Fragment key={key}>
          <Messages tone="fail" items={problems}>
            {visible(key)} has {counted(problems.length, "problem")} that no single case accounts for.
          </Messages>
          <Messages tone="gap" items={warnings}>
            {visible(key)} has {counted(warnings.length, "warning")}.
          </Messages>
        </Fragment>
      ))}
    </div>
  );
}

interface MessagesProps {
  readonly tone: "fail" | "gap";
  readonly items: readonly { readonly message: string }[];
  /** The heading. */
  readonly children: ComponentChildren;
}

function Messages({ tone, items, children }: MessagesProps): JSX.Element | null {
  if (items.length === 0) return null;
  const lines = items.map(({ message }) => <p key={message}>{visible(message)}</p>);
  return (
    <Notice tone={tone}>
      <strong>{children}</strong>
      {lines.slice(0, MAX_MESSAGES)}
      {lines.length > MAX_MESSAGES && (
        <details>
          <summary>{lines.length - MAX_MESSAGES} more</summary>
          {lines.slice(MAX_MESSAGES)}
        </details>
      )}
    </Notice>
  );
}
