import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import { InvigilError } from "../../../errors.ts";
import { type Answer, breakdown } from "../../answer.ts";
import { Child, type Exit, printExit } from "../../process/child.ts";
import type { Launch } from "../../process/launch.ts";
import { subjectTime, within } from "../../timer.ts";
import { claimPort } from "./port.ts";

const POLL_MS = 10;
/** A server may also keep a silent connection open for this long, or reset this many, and is then taken to be ready. */
const ACCEPT_MS = 2000;
const MOST_RESETS = 10;
/** A dying process closes its sockets a moment before its exit is reported. */
const EXIT_GRACE_MS = 250;

type Probed = "ready" | "refused" | "reset";

/**
 * Connects, and says nothing. A server accepts, reads the end and hangs up. A program that listens only to see whether
 * the port is free, as many do first, never accepts, and the connection is reset when it stops.
 */
async function probe(host: string, port: string): Promise<Probed> {
  const socket = connect({ host, port: +port });
  try {
    await once(socket, "connect");
  } catch {
    return "refused";
  }
  const outcome = once(socket.end().resume(), "end").then(
    () => "ready" as const,
    () => "reset" as const,
  );
  return (await within(ACCEPT_MS, outcome).finally(() => socket.destroy())) ?? "ready";
}

/** One process of a server under test. */
export class HttpServer {
  readonly url: URL;
  /** Settles when the process has ended. */
  readonly ended: Promise<unknown>;
  private readonly child: Child;
  private exit: Exit | undefined;

  private constructor(launch: Launch, port: string) {
    const filled = (word: string): string => word.replaceAll("{{port}}", port);
    const variables = Object.entries(launch.env).map(([name, value]) => [name, value && filled(value)]);
    const env = { ...Object.fromEntries(variables), PORT: port };
    this.url = new URL(`http://127.0.0.1:${port}`);
    // Its stdin stays open, since some servers stop at the end of it.
    this.child = new Child({ ...launch, command: launch.command.map(filled), env });
    this.ended = this.child.ended.then((exit) => {
      this.exit = exit;
    });
  }

  /** Resolves once it accepts connections, or throws. */
  static async start(launch: Launch): Promise<HttpServer> {
    const { port, release } = await claimPort();
    let server: HttpServer;
    try {
      server = new HttpServer(launch, String(port));
    } catch (error) {
      release();
      throw error;
    }
    server.ended.then(release);
    const due = subjectTime() + launch.startTimeoutMs;
    for (let resets = 0; server.exit === undefined && subjectTime() < due; ) {
      const outcome = await server.find();
      if (outcome === "ready" || (outcome === "reset" && ++resets > MOST_RESETS)) return server;
      await setTimeout(POLL_MS);
    }
    const { exit } = server;
    await server.stop();
    const what = exit
      ? `${printExit(exit)} before it listened`
      : `did not listen within ${launch.startTimeoutMs / 1000} s`;
    const hint =
      "It must stay in the foreground, and listen on 127.0.0.1 or ::1 at $PORT, which is {{port}} in its command.";
    throw exit?.failure ?? new InvigilError(server.child.withStderr(`the subject ${what}`), { hint });
  }

  /** Listening on "localhost" means ::1 alone on many machines. */
  private async find(): Promise<Probed> {
    const { port } = this.url;
    const overV6 = await probe("::1", port);
    // Asked last and preferred, so that a server which has just begun to listen on both always gets the same Host.
    const overV4 = await probe("127.0.0.1", port);
    this.url.hostname = overV4 === "refused" ? "[::1]" : "127.0.0.1";
    return overV4 === "refused" ? overV6 : overV4;
  }

  /** Says how the process ended, if it has. */
  get end(): string | undefined {
    return this.exit && this.child.withStderr(`The subject ${printExit(this.exit)}.`);
  }

  /** A lost connection is a crash only if the process is gone. */
  async explained(answer: Answer): Promise<Answer> {
    if (answer.type !== "breakdown") return answer;
    if (answer.reason === "crash") await within(EXIT_GRACE_MS, this.child.ended);
    if (this.end !== undefined) return breakdown("crash", this.end);
    return breakdown(answer.reason === "crash" ? "protocol" : answer.reason, this.child.withStderr(answer.detail));
  }

  async stop(): Promise<void> {
    await this.child.killAndWait();
  }
}
