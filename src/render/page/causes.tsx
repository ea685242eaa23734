import type { JSX } from "preact";
import { counted, visible } from "../../text/visible.ts";
import type { Column } from "./data.ts";
import { hrefOf, type Route } from "./route.ts";

/** For each implementation with many failures, their largest causes. */
export function Causes({ columns, route }: { columns: readonly Column[]; route: Route }): JSX.Element {
  return (
    <>
      {columns.map(
        ({ key, causes }) =>
          causes && (
            <details key={key} class="appendix causes">
              <summary>
                <h2>
                  Why {visible(key)} fails: {counted(causes.total, "cause")}
                </h2>
              </summary>
              <ul>
                {causes.largest.map(({ title, count, exampleId }) => (
                  <li key={exampleId}>
                    <b>{counted(count, "case")}</b>
                    <span>{visible(title)}</span>
                    <a href={hrefOf({ ...route, case: exampleId })} aria-label={`smallest case: ${visible(exampleId)}`}>
                      smallest case
                    </a>
                  </li>
                ))}
              </ul>
              {causes.rest && <p>And {causes.rest}.</p>}
            </details>
          ),
      )}
    </>
  );
}
