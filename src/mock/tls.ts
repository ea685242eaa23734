import type { Socket } from "node:net";
import { createSecureContext, TLSSocket } from "node:tls";
import type { Certificate } from "./messages.ts";

/** The first byte of every TLS connection. */
const HANDSHAKE = 0x16;

interface Listeners {
  /** A client has begun a handshake, which it may yet refuse. */
  onHandshake(socket: TLSSocket): void;
  onPlainText(): void;
}

/** Gives the way to take a connection under this certificate. */
export function acceptingTls(certificate: Certificate, listeners: Listeners): (socket: Socket) => void {
  const secureContext = createSecureContext(certificate);
  return (socket) => {
    const hangUp = (): unknown => socket.destroy();
    socket.on("end", hangUp).on("error", hangUp);
    socket.once("data", (start: Buffer) => {
      if (start[0] !== HANDSHAKE) return listeners.onPlainText();
      socket.off("end", hangUp).pause().unshift(start);
      listeners.onHandshake(new TLSSocket(socket, { isServer: true, secureContext, ALPNProtocols: ["http/1.1"] }));
    });
  };
}
