// The least that a Node.js program can do under exec: start a decoder some number of times, one for each core at once.
const { spawn } = require("node:child_process");

const [decoder = "", count] = process.argv.slice(2);
let left = Number(count);
function next() {
  if (left-- <= 0) return;
  const child = spawn(decoder).on("close", next);
  child.stdin.end("a = 1");
  child.stdout.resume();
  child.stderr.resume();
}
for (let job = 0; job < require("node:os").availableParallelism(); job++) next();
