import { mistakeFinder } from "../../input-form.ts";
import { oneAtATime } from "../../one-at-a-time.ts";
import type { Transport } from "../../subject.ts";
import { invocationIn, staysInside } from "./input.ts";

/** Arguments, stdin and files in; the status, output and changed files out. */
export const command: Transport = {
  conversations: true,
  dialects: false,
  processPerCase: true,
  restarts: true,
  givesHome: true,
  adapter: false,
  settings: ["refuses"],
  inputMistake: mistakeFinder(invocationIn),
  allowsGenerated: staysInside,
  async open(launch, jobs) {
    const { Program } = await import("./program.ts");
    const program = new Program(launch);
    return oneAtATime(jobs, (task) => program.attempt(task), { problems: [], warnings: program.warnings });
  },
};
