// The example's Node.js adapter, with the fault that FAULT names between the SDK and its socket.
const { fetch } = globalThis;

const withBody = (change) => (url, init) => {
  const body = JSON.parse(init.body);
  change(body);
  return fetch(url, { ...init, body: JSON.stringify(body) });
};

const withResult = (from, to) => async (url, init) => {
  const response = await fetch(url, init);
  const text = (await response.text()).replaceAll(`"${from}"`, `"${to}"`);
  return new Response(text, { status: response.status, headers: { "Retry-After": "1" } });
};

const twiceTo = (path) => async (url, init) => {
  if (path.test(url)) await fetch(url, init);
  return fetch(url, init);
};

const FAULTS = {
  "sends each batch twice": twiceTo(/batch|events/),
  "drops an event after a partial failure": withResult("retry", "ok"),
  "resends the accepted events too": withResult("ok", "retry"),
  "asks for flags twice": twiceTo(/flags/),
  "gives a batch a time long past": withBody((body) => {
    body.created_at &&= "2020-01-01T00:00:00Z";
  }),
  "posts to another path": (url, init) => fetch(new URL("/other", url), init),
};

globalThis.fetch = FAULTS[process.env.FAULT];
await import("../../../examples/posthog/adapter.mjs");
