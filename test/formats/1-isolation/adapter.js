import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const file = process.env.DATA_FILE;
let stored = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null;

console.log(JSON.stringify({ invigil: 1, name: "store" }));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  stored = input.put ?? stored;
  if (input.commit) writeFileSync(file, JSON.stringify(stored));
  console.log(JSON.stringify({ id, value: input.where ? file : stored }));
}
