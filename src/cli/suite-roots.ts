import type { NamedSuite } from "../project/stored-reports.ts";

export interface SuiteFlag {
  readonly flag: "suite" | "root";
  readonly value: string;
}

/** Gives each `--root` to the `--suite` before it or, where a root comes first of all, to the one after it. */
export function pairRoots(given: readonly SuiteFlag[], warn: (message: string) => void): NamedSuite[] {
  const names = given.filter(({ flag }) => flag === "suite").map(({ value }) => value);
  const rootsLead = given[0]?.flag === "root";
  const own = new Map<number, string>();
  let seen = 0;
  for (const { flag, value } of given) {
    if (flag === "suite") {
      seen++;
      continue;
    }
    const at = rootsLead ? Math.min(seen, names.length - 1) : seen - 1;
    if (own.has(at)) warn(`--root is given more than once for ${names[at]}, and only the last counts`);
    own.set(at, value);
  }
  // A lone root also serves the other suites. Between two suites it is more likely meant for one, so it is their second choice.
  const [lone] = own.size === 1 ? own.values() : [];
  const isForAll = rootsLead || given.at(-1)?.flag === "root";
  const shared = isForAll ? [lone, undefined] : [undefined, lone];
  return names.map((name, at) => ({ name, roots: own.has(at) ? [own.get(at)] : [...new Set(shared)] }));
}
