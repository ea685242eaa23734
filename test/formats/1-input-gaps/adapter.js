import { createInterface } from "node:readline";

function lossy(text) {
  return text.includes("\n") ? { fault: "a line end" } : { value: text.replaceAll("\t", "").replaceAll(",", ";") };
}

console.log(JSON.stringify({ invigil: 1, name: process.argv[2] ?? "echo" }));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  console.log(JSON.stringify({ id, ...(process.argv[2] === "lossy" ? lossy(input) : { value: input }) }));
}
