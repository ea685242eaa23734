// An adapter that is sound but for the one flaw that its argument names. It echoes an input's text as it came.
import { createInterface } from "node:readline";

const flaw = process.argv[2];
const send = (line) => process.stdout.write(`${line}\n`);
let count = 0;

function echo(line, { input, inputBase64 }) {
  if (inputBase64 !== undefined) {
    const bytes = Buffer.from(inputBase64, "base64");
    return `"valueBase64":"${(flaw === "bytes-as-text" ? Buffer.from(bytes.toString()) : bytes).toString("base64")}"`;
  }
  const text = line.slice(line.indexOf('"input":') + 8, -1);
  if (flaw === "doubles" && typeof input === "number")
    return `"value":${Math.abs(input) < 1e9 ? text : JSON.stringify(input)}`;
  if (flaw === "no-decimal-point") return `"value":${text.replace(/\.0$/, "")}`;
  if (flaw === "well-formed" && typeof input === "string") return `"value":${JSON.stringify(input.toWellFormed())}`;
  if (flaw === "drops-null") return `"value":${text.replace('"a":null', "")}`;
  return `"value":${text}`;
}

function unknown() {
  if (flaw === "throws-on-unknown") throw new Error("no handler for that");
  if (flaw === "refuses-unknown") return '"error":{"name":"KeyError"}';
  return flaw === "ignores-kind" ? '"value":"hello-world"' : '"fault":"unknown kind"';
}

function answer(line) {
  const request = JSON.parse(line);
  const echoes = request.kind === "invigil.echo" && flaw !== "no-echo" && flaw !== "ignores-kind";
  const reply = `{"id":${flaw === "own-ids" ? ++count : request.id},${echoes ? echo(line, request) : unknown()}}`;
  send(flaw === "indents" ? JSON.stringify(JSON.parse(reply), null, 2) : reply);
}

if (flaw === "dies") throw new Error("\u001b[2Jcannot find the library");
if (flaw === "logs") send("loading the library");
if (flaw !== "no-greeting") send(`{"invigil":${flaw === "version-2" ? 2 : 1},"name":"faulty"}`);
if (flaw === "lingers") setInterval(() => {}, 1000);
if (flaw === "exits-3") process.exitCode = 3;

if (flaw === "chunk-as-line") {
  process.stdin.on("data", (chunk) => answer(chunk.toString().trim()));
} else {
  for await (const line of createInterface({ input: process.stdin })) answer(line);
}
