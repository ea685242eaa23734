import { createInterface } from "node:readline";

console.log(JSON.stringify({ invigil: 1, name: "echo" }));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  console.log(JSON.stringify(input === "refuse" ? { id, error: { name: "NotImplemented" } } : { id, value: input }));
}
