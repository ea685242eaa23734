// HTTP allows any token as a method, and Node's parser only those on its list.
import { type IncomingMessage, METHODS, type Server } from "node:http";
import type { Socket } from "node:net";
import { TOKEN } from "../subject/http-message.ts";

const LONGEST_METHOD = 256;

/** The method that a connection's first request was sent with, where the parser was shown another. */
const replaced = new WeakMap<Socket, string>();

/** Hands a connection to the parser once its first word has come. */
export function readAnyMethod(socket: Socket, parser: Server): void {
  let start = Buffer.alloc(0);
  const hangUp = (): unknown => socket.destroy();
  const read = (chunk: Buffer): void => {
    start = Buffer.concat([start, chunk]);
    const [word = "", rest] = start.toString("latin1", 0, LONGEST_METHOD).split(" ");
    if (TOKEN.test(word) && rest === undefined && start.length < LONGEST_METHOD) return;
    if (TOKEN.test(word) && rest !== undefined && !METHODS.includes(word)) {
      replaced.set(socket, word);
      start = Buffer.concat([Buffer.from("POST"), start.subarray(word.length)]);
    }
    socket.off("data", read).off("end", hangUp).pause().unshift(start);
    parser.emit("connection", socket);
    socket.resume();
  };
  socket.on("data", read).on("end", hangUp).on("error", hangUp);
}

export function methodOf({ socket, method = "" }: IncomingMessage): string {
  const sent = replaced.get(socket) ?? method;
  replaced.delete(socket);
  return sent;
}
