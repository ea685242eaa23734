import { script } from "../../support/subjects.ts";

/**
 * A subject that calls `url` until it gets a status below 429, waiting `patience` times what Retry-After asks. Its input
 * may name a `path`, or make it `crash` after the first reply. Without a server it sleeps for its input, in milliseconds.
 */
export const retryingClient = (patience = 1) =>
  script(`call(r).then((value) => say({ value }), (error) => say({ fault: String(error) })); return true;`, {
    before: `
const get = (url) => new Promise((resolve, reject) =>
  require("node:http").get(url, { headers: { Authorization: "Bearer dummy" } }, (reply) => {
    let body = "";
    reply.on("data", (chunk) => { body += chunk; }).on("end", () => resolve({ reply, body }));
  }).on("error", reject));
async function call({ url, input }) {
  if (url === undefined) return new Promise((resolve) => setTimeout(resolve, input, input));
  for (;;) {
    const { reply, body } = await get(url + (input?.path ?? "/"));
    if (input?.crash) process.exit(3);
    if (reply.statusCode < 429) return body;
    await new Promise((resolve) => setTimeout(resolve, ${patience} * 1000 * (reply.headers["retry-after"] ?? 0)));
  }
}`,
  });
