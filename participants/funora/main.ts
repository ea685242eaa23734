#!/usr/bin/env node
import { createInterface } from "node:readline";
import { messageOf } from "../../src/errors.ts";
import { toJson } from "../../src/json/native.ts";
import { parseJson } from "../../src/json/parse.ts";
import { printJson } from "../../src/json/print.ts";
import { isObject } from "../../src/json/value.ts";
import { answerWith } from "./answer.ts";
import type { FunoraCase } from "./protocol.ts";
import { vectorFiles } from "./vector-files.ts";

const USAGE = `Usage: FUNORA_SPEC_DIR=SPEC invigil-funora < cases.jsonl
   or: invigil run funora --root SPEC -- invigil-funora

A participant in version 1 of Funora's conformance protocol: a case a line on stdin, an answer a line on stdout.`;

const [option] = process.argv.slice(2);
if (option === undefined) await serve();
else if (option === "--help" || option === "-h") console.log(USAGE);
else complain(`unexpected argument ${JSON.stringify(option)}\n${USAGE}`);

async function serve(): Promise<void> {
  // The runner has gone, and nobody is left to answer.
  process.stdout.on("error", () => process.exit(1));
  const lookup = vectorFiles(process.env.FUNORA_SPEC_DIR);
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    if (line.trim() === "") continue;
    const request = caseIn(line.trim(), number);
    if (request) process.stdout.write(`${printJson(toJson(answerWith(lookup, request)))}\n`);
  }
}

/** A line that is not a case has no id to answer under. It sets the exit status, and the lines after it are served. */
function caseIn(line: string, number: number): FunoraCase | undefined {
  try {
    const request = parseJson(line);
    // Each kind checks the members that it reads.
    if (isObject(request)) return request as unknown as FunoraCase;
    throw new Error("expected a JSON object");
  } catch (error) {
    complain(`line ${number} of the input is not a case: ${messageOf(error)}`);
    return undefined;
  }
}

function complain(message: string): void {
  console.error(`invigil-funora: ${message}`);
  process.exitCode = 2;
}
