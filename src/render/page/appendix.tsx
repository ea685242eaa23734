import type { JSX } from "preact";
import type { CitedGap } from "../../report/report.ts";
import { counted, visible } from "../../text/visible.ts";
import { MARKS, type Mark } from "./data.ts";
import { goToCases } from "./focus.ts";
import { Icon, MEANINGS, wordFor } from "./marks.tsx";
import { hrefOf, type Route } from "./route.ts";
import type { Sheet } from "./sheet.ts";

/** A gap's reason. Its link is clickable only if it is http or https. */
export function GapReason({ gap: { reason, link } }: { gap: CitedGap }): JSX.Element {
  const text = link && visible(link);
  return (
    <span class="reason">
      {reason.trim().split(/\r?\n/).map(visible).join("\n")}{" "}
      {link && /^https?:\/\//i.test(link) ? (
        <a href={link} rel="noreferrer">
          {text}
        </a>
      ) : (
        text
      )}
    </span>
  );
}

/** The section below the matrix: its legend, the known gaps, and the source reports. */
export function Appendix({ sheet, route }: { sheet: Sheet; route: Route }): JSX.Element {
  const marks = (Object.keys(MARKS) as Mark[]).filter((mark) =>
    sheet.columns.some((column) => column.marks.includes(MARKS[mark])),
  );
  const gaps = sheet.columns.flatMap((column) => column.gaps.map((gap) => ({ gap, subject: column.key })));
  return (
    <>
      <ul class="legend" aria-label="Legend">
        {marks.map((mark) => (
          <li key={mark}>
            <Icon of={mark} />
            <b>{wordFor(mark)}</b> {MEANINGS[mark]}
          </li>
        ))}
      </ul>
      {gaps.length > 0 && (
        <details class="appendix" open={gaps.length <= 12}>
          <summary>
            <h2>Known gaps</h2>
          </summary>
          <ul>
            {gaps.map(({ gap, subject }) => (
              <li key={`${subject} ${gap.id}`}>
                <b>{visible(subject)}</b>
                <div>
                  <code>{visible(gap.id)}</code> <GapReason gap={gap} />
                </div>
                <a href={hrefOf({ suite: route.suite, subject, gap: gap.id })} onClick={goToCases}>
                  {counted(gap.cases, "case")}
                </a>
              </li>
            ))}
          </ul>
        </details>
      )}
      <details class="appendix">
        <summary>
          <h2>Reports</h2>
        </summary>
        <ul>
          <li>
            <b>The suite</b>
            <code class="digest">{sheet.digest}</code>
          </li>
          {sheet.columns.map(({ key, digest, subject, stem }) => (
            <li key={key}>
              <b>{visible(key)}</b>
              <div>
                <code class="digest">{digest}</code>
                {subject.features && <p>Claims {visible(subject.features.join(", ")) || "no optional feature"}.</p>}
              </div>
              {stem !== undefined && (
                <span>
                  <a href={`reports/${encodeURIComponent(stem)}.json`}>report</a> ·{" "}
                  <a href={`badges/${encodeURIComponent(stem)}.svg`}>badge</a>
                </span>
              )}
            </li>
          ))}
        </ul>
        <p>
          These are SHA-256 digests, which <code>invigil verify</code> checks. A digest is not a signature: it does not
          show who made a report.
        </p>
      </details>
    </>
  );
}
