// The fields of a query or of a form, by name. A repeated name has a list.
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
    if (parts.some(({ name }) => name === undefined)) return null;
    return byName(
      parts.map((part) => [part.name as string, fieldOf(part)] as const),
      oneOrAll,
    );
  } catch (error) {
    if (error instanceof MultipartParseError) return null;
    throw error;
  }
}

function fieldOf({ bytes, filename, headers }: MultipartPart): Json {
  const [body, type] = [textOrBytes(bytes), headers["content-type"]];
  return filename === undefined ? body : { filename, ...(type !== undefined && { type }), body };
}
