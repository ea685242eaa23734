// Run where the package is installed: node relay.mjs MANIFEST COMMAND…
// Prints the corpus's digest, and its ctk-report from the command and from an engine that relays to the command.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { parseJson, printJson } from "invigil";
import { loadCtkCorpus, runCtkCorpus } from "invigil/flowspec2";

const [manifest, ...command] = process.argv.slice(2);
const child = spawn(command[0], command.slice(1), { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
const receive = async () => parseJson((await lines.next()).value);
let nextId = 1;

async function ask(request) {
  child.stdin.write(`${printJson({ id: nextId++, kind: "flow", ...request })}\n`);
  const { value, error = value.ir_error } = await receive();
  if (error) throw Object.assign(new Error(), error);
  return value;
}

const engine = {
  profile: (await receive()).info.profile,
  check: async (input) => (await ask({ input })).check,
  buildIr: async (input) => (await ask({ input })).ir,
  async start(input, { user, now }) {
    const conversation = nextId;
    await ask({ input, conversation, now: now.toISOString() });
    return { execute: (payload) => ask({ input: { user, payload }, conversation }) };
  },
};

const corpus = await loadCtkCorpus(manifest);
const textFrom = async (options) => (await runCtkCorpus(corpus, { ...options, timeout: 120 })).canonicalJson();
const texts = { command: await textFrom({ command }), engine: await textFrom({ engine }) };
child.stdin.end();
console.log(JSON.stringify({ digest: corpus.digest, ...texts }));
