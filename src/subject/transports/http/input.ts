import { isArray, printJson, quote } from "../../../json/index.ts";
import { bytesIn, entriesIn, InputMistake, inputMembers, wordIn, wrongType } from "../../input-form.ts";
import type { Request } from "../../request.ts";

export interface HttpRequest {
  readonly method: string;
  /** With its query. */
  readonly path: string;
  /** A name may come more than once. */
  readonly headers: readonly (readonly [name: string, value: string])[];
  readonly body: Buffer | undefined;
}

/** A server's own address in its responses, and so in a link that a case has saved. */
const OWN_ORIGIN = /^https?:\/\/(?:127\.0\.0\.1|localhost):0(?=\/)/;
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

export function httpRequestIn(request: Request): HttpRequest {
  const input = inputMembers(request, ["method", "path", "headers", "json", "body"]);
  const { method = "GET", path, json } = input;
  if (typeof method !== "string") throw wrongType('a "method"', method, "text");
  if (!TOKEN.test(method)) throw new InputMistake(`has the method ${quote(method)}, which HTTP does not allow`);
  const target = typeof path === "string" ? path.replace(OWN_ORIGIN, "") : "";
  if (!(target.startsWith("/") || target === "*") || !target.isWellFormed())
    throw new InputMistake('must have a "path" that starts with "/"');
  if (json !== undefined && input.body !== undefined) throw new InputMistake('has both "json" and "body"');

  const headers = entriesIn(input.headers, '"headers"').flatMap(([name, values]) =>
    (isArray(values) ? values : [values]).map((each) => {
      const value = wordIn(each, `the header ${quote(name)}`);
      if (TOKEN.test(name) && /^[\t -~\x80-\xff]*$/.test(value)) return [name, value] as const;
      throw new InputMistake(`has a character in the header ${quote(name)} that HTTP does not allow there`);
    }),
  );
  const has = (wanted: string): boolean => headers.some(([name]) => name.toLowerCase() === wanted);
  const content = json === undefined ? input.body : printJson(json);
  const body = content === undefined ? undefined : bytesIn(content, 'a "body"');
  if (json !== undefined && !has("content-type")) headers.push(["Content-Type", "application/json"]);
  if (body && !has("content-length") && !has("transfer-encoding")) headers.push(["Content-Length", `${body.length}`]);
  // Dots and escapes stay as they are written: how a server treats them may be what is tested.
  return { method, path: target.replace(/[^!-~]+/g, encodeURIComponent), headers, body };
}
