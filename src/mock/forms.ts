// The fields of a query or of a form, by name. A repeated name has a list.
import { MIMEType } from "node:util";
import {
  getMultipartBoundary,
  MultipartParseError,
  type MultipartPart,
  parseMultipart,
} from "@remix-run/multipart-parser";
import type { Json } from "../json/index.ts";
import type { ObservedRequest } from "../judge/script.ts";
import { byName } from "../subject/http-message.ts";
import { textOrBytes } from "../text/bytes.ts";
import { MOST_UPLOAD_MIB } from "./messages.ts";

const MOST_FIELDS = 10_000;

const oneOrAll = <T>(values: T[]): T | T[] => (values.length > 1 ? values : (values[0] as T));

// URLSearchParams drops one leading "?".
export const decodeQuery = (text: string): ObservedRequest["query"] =>
  byName(new URLSearchParams(`?${text}`), oneOrAll);

/** Undefined for a body of another type. One that cannot be read is null, and so does not pass for a form that lacks a field. */
export function decodeForm(body: Uint8Array, contentType = ""): ObservedRequest["form"] {
  const mediaType = contentType.split(";")[0]?.trim().toLowerCase();
  if (mediaType === "application/x-www-form-urlencoded") {
    const text = textOrBytes(body);
    return typeof text === "string" && text.split("&", MOST_FIELDS + 1).length <= MOST_FIELDS
      ? decodeQuery(text)
      : null;
  }
  if (mediaType !== "multipart/form-data") return undefined;
  const boundary = getMultipartBoundary(contentType);
  if (!boundary) return null;
  const most = MOST_UPLOAD_MIB * 2 ** 20;
  try {
    const parts = [...parseMultipart(body, { boundary, maxFileSize: most, maxTotalSize: most, maxParts: MOST_FIELDS })];
    const fields = parts.map(fieldOf);
    return fields.every((field) => field !== undefined) ? byName(fields, oneOrAll) : null;
  } catch (error) {
    if (error instanceof MultipartParseError) return null;
    throw error;
  }
}

/** Undefined for a part that is no named field. */
function fieldOf({ bytes, headers }: MultipartPart): readonly [name: string, value: Json] | undefined {
  // A disposition's parameters are written as a media type's are, but for being UTF-8.
  const written = Buffer.from(headers["content-disposition"] ?? "").toString("latin1");
  const { params } = new MIMEType(written.replace(/^[^;]*/, "form/data"));
  const [name, filename] = ["name", "filename"].map((key) =>
    params.has(key) ? Buffer.from(params.get(key) as string, "latin1").toString() : undefined,
  );
  const [body, type] = [textOrBytes(bytes), headers["content-type"]];
  if (name === undefined || !/^form-data\s*;/i.test(written)) return undefined;
  return [name, filename === undefined ? body : { filename, ...(type !== undefined && { type }), body }];
}
