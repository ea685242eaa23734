// The TypeScript SDK's adapter, with the fault that FAULT names.
import { createBasecampClient } from "@37signals/basecamp";
import { serve } from "invigil/adapter";
import { handlers } from "./operations.ts";

const { fetch, setTimeout } = globalThis;

const withOptions = (change) => handlers((options) => createBasecampClient({ ...options, ...change(options) }));

function withFetch(replacement) {
  globalThis.fetch = (...args) => replacement(new Request(...args));
  return handlers();
}

const withReplies = (change) =>
  withFetch(async (request) => {
    const response = await fetch(request);
    const init = { status: response.status, headers: new Headers(response.headers) };
    change(init);
    return Object.defineProperty(new Response(response.body, init), "url", { value: response.url });
  });

const FAULTS = {
  "opens no socket": () => withFetch(async () => Response.json([])),
  "never retries": () => withOptions(() => ({ enableRetry: false })),
  "retries too soon": () => {
    // Longer timers are time limits.
    globalThis.setTimeout = (run, ms, ...args) => setTimeout(run, ms === 2000 ? ms / 10 : ms, ...args);
    return handlers();
  },
  "retries a POST": () =>
    withFetch(async (request) => {
      const response = await fetch(request.clone());
      if (request.method === "POST" && response.status === 503) await fetch(request);
      return response;
    }),
  "sends another token": () => withOptions(() => ({ accessToken: "another-dummy-token" })),
  "sends an empty User-Agent": () => withOptions(() => ({ userAgent: "" })),
  "asks for another account": () => withOptions(({ baseUrl }) => ({ baseUrl: baseUrl.replace(/999$/, "998") })),
  "deletes with GET": () =>
    withFetch((request) => fetch(request.method === "DELETE" ? new Request(request, { method: "GET" }) : request)),
  "ignores maxPages": () => withOptions(() => ({ maxPages: undefined })),
  "loses the total count": () => withReplies(({ headers }) => headers.delete("X-Total-Count")),
  "loses the request id": () => withReplies(({ headers }) => headers.delete("X-Request-Id")),
  "takes 403 for 404": () =>
    withReplies((reply) => {
      if (reply.status === 403) reply.status = 404;
    }),
};

serve({ name: "faulty", numbers: "native", concurrency: 64, kinds: FAULTS[process.env.FAULT]() });
