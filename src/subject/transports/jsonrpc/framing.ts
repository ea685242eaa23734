import { LineSplitter } from "../../../text/lines.ts";
import { type Limits, pastLineLimit } from "../../process/launch.ts";
import { excerpt } from "../../protocol.ts";

export interface FrameListener {
  /** If its bytes were not UTF-8, the text is a lossy reading. */
  message(text: string, wellFormed: boolean): void;
  /** The output is not framed as it must be. The detail is a sentence. */
  garbled(detail: string): void;
}

/** Cuts a server's stdout into messages, however it is chunked. */
export interface FrameReader {
  push(chunk: Buffer): void;
  /** The output is over, and what is held goes to the listener. True if that starts as a message does. */
  end(): boolean;
  /** If a message is under way, a sentence on what it lacks. */
  describeUnfinished?(): string | undefined;
}

/** How messages are told apart on stdin and stdout. */
export interface Framing {
  frame(message: string): string;
  read(limits: Pick<Limits, "maxLine">, listener: FrameListener): FrameReader;
}

export const STRAY_OUTPUT = "Only JSON-RPC messages may go to stdout. Print this line on stderr";

/** A message a line. */
export const lineFraming: Framing = {
  frame: (message) => `${message}\n`,
  read(limits, listener) {
    let last = "";
    const lines = new LineSplitter(limits.maxLine, {
      line(text, wellFormed) {
        if (text === "") return;
        last = text;
        if (/^Content-Length: \d+$/i.test(text))
          listener.garbled(`A message is one line of JSON. One with headers needs --transport lsp: ${excerpt(text)}`);
        else if (!/^\s*(?:\[\s*)?\{/.test(text) || !/"(?:jsonrpc|id)"/.test(text))
          listener.garbled(`${STRAY_OUTPUT}: ${excerpt(text)}`);
        else listener.message(text, wellFormed);
      },
      overflow: () => listener.garbled(pastLineLimit(limits)),
    });
    return {
      push: (chunk) => lines.push(chunk),
      end() {
        lines.end();
        return last.trimStart().startsWith("{");
      },
    };
  },
};
