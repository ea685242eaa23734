import { createInterface } from "node:readline";

const wrong = ["wrong", ...process.argv.slice(2)];

console.log(JSON.stringify({ invigil: 1, name: "echo" }));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  const value = wrong.includes(input) ? null : input;
  console.log(JSON.stringify(input === "refuse" ? { id, error: { name: "No", data: { at: 2 } } } : { id, value }));
}
