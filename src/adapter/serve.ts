import { Console } from "node:console";
import { createReadStream } from "node:fs";
import { messageOf } from "../errors.ts";
import { checkedOptions } from "../settings/arguments.ts";
import { LineSplitter } from "../text/lines.ts";
import type { ServeOptions } from "./handler.ts";
import { SERVE_OPTIONS } from "./options.ts";
import { greetingLine, PROTOCOL, requestIn, responder } from "./respond.ts";

/** Answers are written together while they come this fast, since a write costs more than a quick answer. */
const BATCH_MS = 2;

/**
 * Makes this process a subject: greets, answers each request on stdin, and exits when it ends. Run by hand, with a last
 * argument that ends in `.jsonl`, it reads that file instead, which leaves stdin to a debugger.
 */
export async function serve(given: ServeOptions): Promise<void> {
  const options = checkedOrQuit(given);
  const { INVIGIL_PROTOCOL: protocol, INVIGIL_RESOURCES: resources } = process.env;
  if (protocol !== undefined && protocol !== String(PROTOCOL)) quit(`it speaks protocol ${PROTOCOL}, not ${protocol}`);
  const file = process.argv.slice(2).at(-1);
  const source =
    protocol === undefined && file !== undefined && /\.(?:jsonl|ndjson)$/i.test(file)
      ? createReadStream(file)
      : process.stdin;

  const write = process.stdout.write.bind(process.stdout);
  divertStdout();
  let batch = "";
  let writtenAt = 0;
  // Waiting for the write matters: a handler that then blocks would hold back answers that are still queued.
  const flush = (): Promise<unknown> =>
    new Promise((resolve) => {
      write(batch, resolve);
      batch = "";
      writtenAt = performance.now();
    });

  const respond = responder(options, resources);
  const { concurrency = 1 } = options;
  /** The handlers that have yet to answer, by conversation, or by id for a plain case. */
  const running = new Map<number, Promise<void>>();
  let onSlotFree = (): void => {};
  const answerAll = async (lines: readonly string[]): Promise<void> => {
    for (const line of lines) {
      if (line.trim() === "") continue;
      const request = requestIn(line);
      const key = request.conversation ?? request.id;
      // The runner sends a turn after the answer before it, but a file of requests has them all at once.
      while (running.size >= concurrency || running.has(key)) await new Promise<void>((free) => (onSlotFree = free));
      const answer = respond(request);
      if (typeof answer !== "string" && batch !== "") await flush();
      if (typeof answer === "string") batch += answer;
      else if (concurrency === 1) batch += await answer;
      else running.set(key, writeLater(key, answer));
      if (batch !== "" && performance.now() - writtenAt >= BATCH_MS) await flush();
    }
    if (batch !== "") await flush();
  };
  const writeLater = async (key: number, answer: Promise<string>): Promise<void> => {
    const line = await answer;
    batch += line;
    await flush();
    running.delete(key);
    onSlotFree();
  };

  batch = greetingLine(options);
  await flush();
  const lines: string[] = [];
  const splitter = new LineSplitter(Infinity, { line: (text) => lines.push(text), overflow() {} });
  try {
    for await (const chunk of source) {
      splitter.push(chunk);
      await answerAll(lines.splice(0));
    }
    splitter.end();
    await answerAll(lines);
    await Promise.all(running.values());
  } catch (error) {
    quit(`the requests cannot be read: ${messageOf(error)}`);
  }
  process.exit();
}

function checkedOrQuit(options: ServeOptions): ServeOptions {
  try {
    return checkedOptions("serve()", options, SERVE_OPTIONS, "name", "kinds");
  } catch (error) {
    return quit(messageOf(error));
  }
}

/** From here on, what the library prints goes to stderr. */
function divertStdout(): void {
  const write = process.stderr.write.bind(process.stderr);
  process.stdout.write = write as typeof process.stdout.write;
  if (!process.versions.bun && !process.versions.deno) return;
  // Their consoles write to the file descriptor, and not through `process.stdout`.
  const diverted = new Console(process.stderr) as unknown as Record<string, unknown>;
  const methods = console as unknown as Record<string, unknown>;
  for (const name of Object.keys(methods)) if (typeof diverted[name] === "function") methods[name] = diverted[name];
  if ("write" in methods) methods.write = (...texts: string[]): boolean => write(texts.join(""));
}

function quit(message: string): never {
  process.stderr.write(`The adapter stops: ${message}\n`);
  process.exit(2);
}
