import { groupBy } from "../../../group-by.ts";
import { isArray, isNumber, isObject, type JsonObject, printJson, quote } from "../../../json/index.ts";
import { TOKEN } from "../../http-message.ts";
import { bytesToSend, entriesIn, InputMistake, inputMembers, wordIn, wrongType } from "../../input-form.ts";
import type { Exchange, Request } from "../../request.ts";

type Header = readonly [name: string, values: readonly string[]];

export interface HttpRequest {
  readonly method: string;
  /** With its query. */
  readonly path: string;
  /** Each value is a line. A name without any keeps a default header out. */
  readonly headers: readonly Header[];
  readonly body: Buffer | undefined;
  /** How many events of an event stream to read. */
  readonly events: number | undefined;
}

/** A server's own address in its responses, and so in a link that a case has saved. */
const OWN_ORIGIN = /^https?:\/\/(?:127\.0\.0\.1|localhost|\[::1\]):0(?=\/)/;
const WITHOUT_CONTENT = /^(?:GET|HEAD|DELETE|OPTIONS|TRACE|CONNECT)$/;

export function httpRequestIn(request: Request): HttpRequest {
  const input = inputMembers(request, ["method", "path", "headers", "json", "body", "events"]);
  const { method = "GET", path, json, events } = input;
  if (typeof method !== "string") throw wrongType('a "method"', method, "text");
  if (!TOKEN.test(method)) throw new InputMistake(`has the method ${quote(method)}, which HTTP does not allow`);
  const target = typeof path === "string" ? path.replace(OWN_ORIGIN, "") : "";
  if (!(target.startsWith("/") || target === "*") || !target.isWellFormed())
    throw new InputMistake('must have a "path" that starts with "/"');
  if (json !== undefined && input.body !== undefined) throw new InputMistake('has both "json" and "body"');
  if (events !== undefined && !(isNumber(events) && Number.isInteger(+events) && +events >= 0))
    throw new InputMistake('must have a whole number as "events": how many to read');

  const headers = entriesIn(input.headers, '"headers"').map(([name, values]): Header => {
    const lines = (isArray(values) ? values : [values]).map((each) => wordIn(each, `the header ${quote(name)}`));
    if (TOKEN.test(name) && lines.every((line) => /^[\t -~\x80-\xff]*$/.test(line))) return [name, lines];
    throw new InputMistake(`has a character in the header ${quote(name)} that HTTP does not allow there`);
  });
  const content = json === undefined ? input.body : printJson(json);
  const body = content === undefined ? undefined : bytesToSend(content, 'a "body"');
  if (json !== undefined && !valuesOf(headers, "content-type")) headers.push(["Content-Type", ["application/json"]]);
  // Dots and escapes stay as they are written: how a server treats them may be what is tested.
  return {
    method,
    path: target.replace(/[^!-~]+/g, encodeURIComponent),
    headers,
    body,
    events: events === undefined ? undefined : +events,
  };
}

/** Undefined if the name is not there at all. */
export function valuesOf(headers: readonly Header[], wanted: string): string[] | undefined {
  const named = headers.filter(([name]) => name.toLowerCase() === wanted);
  return named.length > 0 ? named.flatMap(([, values]) => values) : undefined;
}

/** The bytes to send. Node's client would change a method's case, join some headers, and refuse others. */
export function encodeRequest({ method, path, headers, body }: HttpRequest, base: URL): Buffer {
  const codings = valuesOf(headers, "transfer-encoding");
  const hasLength = !codings?.length && (body !== undefined || !WITHOUT_CONTENT.test(method));
  const defaults: Header[] = [
    ["Content-Length", hasLength ? [String(body?.length ?? 0)] : []],
    ["Host", [base.host]],
    ["Connection", ["close"]],
  ];
  const all = [...headers, ...defaults.filter(([name]) => !valuesOf(headers, name.toLowerCase()))];
  const target = path === "*" ? path : base.pathname.replace(/\/$/, "") + path;
  const lines = all.flatMap(([name, values]) => values.map((value) => `${name}: ${value}\r\n`));
  const head = `${method} ${target} HTTP/1.1\r\n${lines.join("")}\r\n`;
  const chunk = body?.length ? [`${body.length.toString(16)}\r\n`, body, "\r\n"] : [];
  const content = codings?.some((coding) => /\bchunked\b/i.test(coding)) ? [...chunk, "0\r\n\r\n"] : [body ?? ""];
  return Buffer.concat(
    [head, ...content].map((part) => (typeof part === "string" ? Buffer.from(part, "latin1") : part)),
  );
}

/** A stream that these cases stop reading may never end, nor have more events than they ask for. */
export function readsEventsLike(own: readonly Exchange[]): (exchange: Exchange) => boolean {
  const byRoute = groupBy(own.flat().map(readingOf), ({ route }) => route);
  const isKnown = ({ route, events }: ReturnType<typeof readingOf>): boolean =>
    byRoute
      .get(route)
      ?.some((each) => (events === undefined ? each.events === undefined : events <= (each.events ?? 0))) ??
    events === undefined;
  return (exchange) => exchange.map(readingOf).every(isKnown);
}

function readingOf({ input }: Request): { readonly route: string; readonly events: number | undefined } {
  const { method = "GET", path, events } = isObject(input) ? input : ({} as JsonObject);
  const route = printJson([method, typeof path === "string" ? path.replace(/[?#].*/s, "") : null]);
  return { route, events: isNumber(events) ? +events : undefined };
}
