import { mistakeFinder } from "../../input-form.ts";
import type { Transport } from "../../subject.ts";
import { httpRequestIn, readsEventsLike } from "./input.ts";

/** A request in, the response out. */
export const http: Transport = {
  conversations: true,
  dialects: false,
  processPerCase: false,
  restarts: true,
  adapter: false,
  settings: ["url"],
  inputMistake: mistakeFinder(httpRequestIn),
  waitsLike: readsEventsLike,
  async open(launch, jobs) {
    const { connectToUrl, startServers } = await import("./connections.ts");
    return launch.url === undefined ? startServers(launch, jobs) : connectToUrl(launch, launch.url, jobs);
  },
};
