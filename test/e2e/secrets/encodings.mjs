// Ways in which a program writes a text down. The tests and their leaking subject share them.
import { inspect } from "node:util";

const bytes = (text) => [...Buffer.from(text)];
const hex = (number, digits) => number.toString(16).padStart(digits, "0");
const base64 = (text, encoding = "base64") => Buffer.from(text).toString(encoding);

export const ENCODINGS = {
  plain: (text) => text,
  json: (text) => JSON.stringify(text),
  jsonTwice: (text) => JSON.stringify(JSON.stringify(text)),
  jsonInAscii: (text) => JSON.stringify(text).replace(/[^ -~]|[<>&/]/g, (each) => `\\u${hex(each.charCodeAt(0), 4)}`),
  inspected: (text) => inspect(text, { breakLength: Infinity }),
  byteEscapes: (text) =>
    bytes(text)
      .map((byte) => `\\x${hex(byte, 2)}`)
      .join(""),
  percent: (text) => encodeURIComponent(text),
  percentTwice: (text) => encodeURIComponent(encodeURIComponent(text)),
  everyPercent: (text) =>
    bytes(text)
      .map((byte) => `%${hex(byte, 2)}`)
      .join(""),
  form: (text) => new URLSearchParams({ a: text }).toString(),
  html: (text) => text.replace(/[&<>"']/g, (each) => (each === "&" ? "&amp;" : `&#${each.charCodeAt(0)};`)),
  base64,
  basic: (text) => `Basic ${base64(`user:${text}`)}`,
  base64Inside: (text) => base64(`u${text}:more`),
  base64url: (text) => base64(JSON.stringify({ t: text }), "base64url"),
  base64InUrl: (text) => encodeURIComponent(base64(`id:${text}`)),
  base64Wrapped: (text) => base64(`${"x".repeat(50)}${text}`).replace(/.{76}/g, "$&\n"),
  hex: (text) => base64(text, "hex"),
};
