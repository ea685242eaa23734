import { createInterface } from "node:readline";

const isPort = process.argv[2] === "port";
console.log(JSON.stringify({ invigil: 1, name: isPort ? "port" : "original" }));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  const sign = isPort && input < 0 ? "-1" : isPort && input === 277 ? 0 : Math.sign(input);
  console.log(JSON.stringify({ id, value: { sign, isSmall: isPort ? input < 10 : Math.abs(input) < 10 } }));
}
