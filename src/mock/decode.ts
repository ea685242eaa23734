import { type ObservedRequest, ORIGINS, type Origin } from "../judge/script.ts";
import { TooLargeError } from "../memory/room.ts";
import { decompress } from "../subject/content-encoding.ts";
import { decodeBody, decodeHeaders } from "../subject/http-message.ts";
import { decodeForm, decodeQuery } from "./forms.ts";
import { MOST_UPLOAD_MIB, type RawRequest, TOO_MUCH } from "./messages.ts";

type Content = Pick<ObservedRequest, "body" | "json" | "form">;

/** Turns one attempt's requests into what patterns see, within one limit on all their bodies. */
export class RequestDecoder {
  /** A body that cannot be read fails the case, since it must not pass for one that lacks some text. */
  violation: string | undefined;
  private left = MOST_UPLOAD_MIB * 2 ** 20;
  /** A request is decoded when it takes its reply, and again when its connection has ended. */
  private readonly contents: Content[] = [];

  decode({ method, target, origin, turn, hungUp, waitedMs, ...raw }: RawRequest, index: number): ObservedRequest {
    const headers = decodeHeaders(raw.headers);
    if (raw.body) this.contents[index] ??= this.contentOf(raw.body, headers, `The body of request ${index + 1}`);
    const mark = target.includes("?") ? target.indexOf("?") : target.length;
    return {
      method,
      target,
      path: target.slice(0, mark),
      query: decodeQuery(target.slice(mark + 1)),
      headers,
      ...this.contents[index],
      origin: ORIGINS[origin] as Origin,
      turn,
      hungUp,
      // Timers count whole milliseconds, and may fire within the last one.
      ...(waitedMs !== undefined && { waited: Math.ceil(waitedMs) / 1000 }),
    };
  }

  private contentOf(body: Uint8Array, headers: ObservedRequest["headers"], which: string): Content {
    const content = decompress(body, headers, this.left);
    if (content.type === "too long") this.violation ??= `${TOO_MUCH}, counted after decompression.`;
    if (content.type === "unreadable") this.violation ??= `${which} ${content.cause}.`;
    if (content.type !== "bytes") return {};
    this.left -= content.bytes.length;
    try {
      const form = decodeForm(content.bytes, headers["content-type"]);
      return { ...decodeBody(content.bytes), ...(form !== undefined && { form }) };
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      this.violation ??= `${which} ${error.message}.`;
      return {};
    }
  }
}
