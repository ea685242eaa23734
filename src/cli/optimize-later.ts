import { createRequire } from "node:module";
import { capabilitiesOf } from "../subject/connect.ts";
import type { Subject } from "../subject/subject.ts";

/** How much bytecode a function runs between two looks at whether to optimize it. The default is 132 KiB. */
const BUDGET = 2_000_000;

/**
 * Node.js 20 optimizes a function after a few hundred calls. With a process for each case, the compiler's threads take cores
 * from the subject, and their memory slows each fork. Other runs are left alone, since a changed flag makes the modules of
 * Node.js slower to load. Later versions wait longer by themselves, and lack this flag.
 */
export function optimizeLaterFor(subjects: readonly Subject[]): void {
  if (!process.versions.v8?.startsWith("11.3.") || process.versions.bun) return;
  if (!subjects.every((subject) => capabilitiesOf(subject).processPerCase)) return;
  const v8 = createRequire(import.meta.url)("node:v8") as typeof import("node:v8");
  v8.setFlagsFromString(`--interrupt-budget=${BUDGET}`);
}
