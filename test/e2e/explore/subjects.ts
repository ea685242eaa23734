/**
 * The text of a subject whose `answer(input, state, request)` is this source. It returns a value, or `raw(answer)`.
 * `state` lasts for a conversation. Whatever it throws is a refusal of that name.
 */
export const subjectSource = (answer, greeting = {}) => `
import { createInterface } from "node:readline";
const RAW = Symbol();
const raw = (members) => ({ [RAW]: members });
const answer = ${answer};
const states = new Map();
console.log(JSON.stringify({ invigil: 1, name: "scripted", ...${JSON.stringify(greeting)} }));
createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  const { id, input, conversation } = request;
  if (id === conversation) states.set(id, {});
  let members;
  try {
    const value = answer(input, states.get(conversation), request);
    members = value?.[RAW] ?? { value };
  } catch (name) {
    members = { error: { name: String(name) } };
  }
  console.log(JSON.stringify({ id, ...members }));
});`;

/** Gives back the text of each input, untouched. */
export const EXACT_ECHO = `
import { createInterface } from "node:readline";
console.log('{"invigil":1,"name":"echo"}');
createInterface({ input: process.stdin }).on("line", (line) => console.log(line.replace('"input":', '"value":')));`;

export const HEAD = "format: invigil/suite@1\nname: trial\nkind: k\n";
export const suiteOf = (cases, settings = {}) => ({
  format: "invigil/suite@1",
  name: "trial",
  kind: "k",
  ...settings,
  cases,
});
