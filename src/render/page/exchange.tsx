import type { JSX } from "preact";
import type { StoredHttp } from "../../judge/result.ts";
import { clipped, counted, visible } from "../../text/visible.ts";
import { exchangeSteps, NOT_MADE } from "../explain/exchange.ts";
import { Icon } from "./marks.tsx";

const FAULTS = { wrong: "broke the pattern", missing: "was expected", extra: "is one too many" } as const;
const LONGEST = 300;

/** A failing case's requests, each beside its reply. */
export function ExchangeView({ http }: { http: StoredHttp }): JSX.Element {
  const steps = exchangeSteps(http);
  if (steps.length === 0) return <p class="aside">No request was made.</p>;
  return (
    <table class="exchange">
      {http.moreRequests && <caption>{`And ${counted(http.moreRequests, "more request")}.`}</caption>}
      <thead>
        <tr>
          <th scope="col">No.</th>
          <th scope="col">Request</th>
          <th scope="col">Reply</th>
        </tr>
      </thead>
      <tbody>
        {steps.map(({ number, request, reply, fault }) => (
          <tr key={number} class={fault ? "fail" : request === undefined ? "unused" : undefined}>
            <th scope="row">{number}</th>
            <td>
              <code>{visible(clipped(request ?? NOT_MADE, LONGEST))}</code>
              {fault && (
                <small>
                  <Icon of="fail" /> {FAULTS[fault]}
                </small>
              )}
            </td>
            <td>
              <code>{visible(clipped(reply, LONGEST))}</code>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
