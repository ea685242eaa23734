// A client on got, which does the retrying, the redirects and the paging.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import got, { HTTPError, type Method, parseLinkHeader, RequestError } from "got";
import { type Context, Refusal, serve } from "invigil/adapter";

const client = got.extend({
  headers: { authorization: "Bearer dummy-token" },
  retry: {
    limit: 3,
    methods: ["GET", "PUT", "DELETE"],
    statusCodes: [408, 429, 500, 502, 503, 504],
    // got's backoff starts at a second, and no option changes that. A delay of 0 means no retry.
    calculateDelay: ({ computedValue, retryAfter }) => (retryAfter ? computedValue : computedValue / 10),
  },
});

interface Call {
  readonly path: string;
  readonly method?: Method;
  readonly json?: object;
  readonly keyed?: boolean;
}

function send({ path, method = "GET", json, keyed }: Call, { url }: Context): Promise<unknown> {
  const key = keyed ? { headers: { "idempotency-key": randomUUID() }, retry: { methods: [method] } } : {};
  return client(url + path, { method, json, ...key }).json();
}

const list = ({ path }: Call, { url }: Context): Promise<unknown[]> => client.paginate.all(url + path);

async function poll({ path }: Call, { url, folder }: Context): Promise<unknown> {
  const bookmark = join(folder as string, "bookmark");
  const place = existsSync(bookmark) ? readFileSync(bookmark, "utf8") : url + path;
  if (place === "") return [];
  const reply = await client(place, { responseType: "json" });
  const links = reply.headers.link ? parseLinkHeader(String(reply.headers.link)) : [];
  const next = links.find(({ parameters }) => /^"?next"?$/.test(parameters.rel ?? ""));
  writeFileSync(bookmark, next ? new URL(next.reference, reply.url).href : "");
  return reply.body;
}

/** Gives got's errors the spec's names. Any other error stays a fault. */
const refusing = (operation: typeof send) => (call: Call, context: Context) =>
  operation(call, context).catch((error) => {
    if (error instanceof HTTPError)
      throw new Refusal("HttpError", error.message, { status: error.response.statusCode });
    if (error instanceof RequestError && error.code === "ECONNRESET")
      throw new Refusal("ConnectionError", error.message);
    throw error;
  });

const { version } = JSON.parse(
  readFileSync(new URL("../../../node_modules/got/package.json", import.meta.url), "utf8"),
);

serve({
  name: "got",
  version,
  numbers: "native",
  concurrency: 8,
  kinds: { send: refusing(send), list: refusing(list), poll: refusing(poll) },
});
