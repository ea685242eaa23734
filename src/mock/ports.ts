import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";

/** If this many ports in a row have been used before, the system has few others left. */
const TRIES = 32;

/** Oldest first. */
const used = new Set<number>();

/** Listens on a port of 127.0.0.1 that no earlier case had, so that a late request cannot reach another case's server. */
export async function listenOnFreshPort(server: Server): Promise<number> {
  for (let tries = 1; ; tries++) {
    await once(server.listen({ host: "127.0.0.1", port: 0, exclusive: true }), "listening");
    const { port } = server.address() as AddressInfo;
    if (!used.has(port)) {
      used.add(port);
      return port;
    }
    server.close();
    if (tries % TRIES === 0) for (const old of [...used].slice(0, Math.ceil(used.size / 4))) used.delete(old);
  }
}
