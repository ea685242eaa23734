import { availableParallelism } from "node:os";
import { InvigilError } from "../errors.ts";
import { type Answer, renamed } from "./answer.ts";
import { launchOf } from "./process/launch.ts";
import { stage } from "./process/stage.ts";
import type { Connection, ConnectOptions, Subject, Wire } from "./subject.ts";
import { execTransport } from "./transports/exec.ts";
import { LineTransport } from "./transports/lines/pool.ts";

/** Starts a subject. Throws if it won't start; after that, whatever it does becomes answers and findings. */
export async function connect(subject: Subject, wire: Wire, options: ConnectOptions = {}): Promise<Connection> {
  const { errors, transport: kind } = subject;
  if (kind === "exec" && wire.dialect) {
    throw new InvigilError("this suite has a wire of its own, and cannot use the exec transport");
  }
  const staged = wire.dialect && stage(wire.dialect);
  let transport: Connection;
  try {
    const launch = launchOf({ ...subject, env: { ...subject.env, ...staged?.env } }, wire, options);
    transport =
      kind === "exec"
        ? execTransport(launch, options.jobs ?? availableParallelism())
        : await LineTransport.open(launch, options.jobs ?? 1);
  } catch (error) {
    staged?.remove();
    throw error;
  }
  const translated = (answers: readonly Answer[]): readonly Answer[] =>
    errors ? answers.map((answer) => renamed(answer, errors)) : answers;
  return {
    greeting: transport.greeting,
    ask: (exchanges, onAnswers) => transport.ask(exchanges, (index, answers) => onAnswers(index, translated(answers))),
    close: () => transport.close().finally(staged?.remove),
  };
}
