// The npm package that CLIENT names, as a subject. It must export an EventSource.
import { EventEmitter, on } from "node:events";
import { serve } from "invigil/adapter";

const { EventSource } = await import(process.env.CLIENT);

/** Yields each event, and null whenever the client loses its connection, until the client gives up. */
async function* listen(url) {
  const source = new EventSource(url);
  const queue = new EventEmitter();
  for (const type of ["message", "add"])
    source.addEventListener(type, ({ data, lastEventId }) => queue.emit("item", { type, data, id: lastEventId }));
  // LaunchDarkly's client calls it "end" when the server ends the stream.
  for (const type of ["error", "end"]) source.addEventListener(type, () => queue.emit("item", null));
  try {
    for await (const [item] of on(queue, "item")) {
      if (item === null && source.readyState === EventSource.CLOSED) return;
      yield item;
    }
  } finally {
    source.close();
  }
}

async function collect(url, { reconnects }) {
  const events = [];
  for await (const item of listen(url)) {
    if (item) events.push(item);
    else if (!reconnects) break;
  }
  return events;
}

async function next(_, { url, state, last }) {
  state.items ??= listen(url);
  const { value = null } = await state.items.next();
  if (last) await state.items.return();
  return value;
}

serve({
  name: process.env.CLIENT,
  concurrency: 8,
  kinds: {
    read: (_, { url }) => collect(url, { reconnects: false }),
    follow: (_, { url }) => collect(url, { reconnects: true }),
    next,
  },
});
