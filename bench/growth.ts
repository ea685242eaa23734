// Work that a plain loop over all pairs would make quadratic, each at two sizes.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Figure, inProject, invigilRun, type Job, lastReport, ratio, SCRATCH, secondsFor } from "./measure.ts";

const INVIGIL = [process.execPath, inProject("dist/invigil.cjs")];
const ECHO = ["--", process.execPath, inProject("bench/subjects/trivial.cjs")];
const [SUITE, GAPS] = ["growth.json", "growth.gaps.json"];
const ROUNDS = 3;

/** Writes the files for one size, and gives the command. */
type Work = (size: number) => Job;

const listOf = <Item>(length: number, item: (n: number) => Item): Item[] => Array.from({ length }, (_, n) => item(n));

/** A fixed order with no runs in it. The factor is a prime that divides no size. */
const shuffled = <Item>(items: readonly Item[]): Item[] =>
  items.map((_, n) => items[(n * 7919) % items.length] as Item);

function writeSuite(cases: readonly object[]): void {
  writeFileSync(
    join(SCRATCH, SUITE),
    JSON.stringify({ format: "invigil/suite@1", name: "growth", kind: "echo", cases }),
  );
}

/** One answer that passes and one that fails by one item. `noise` is 0 in what is expected and 1 in the answer. */
const unordered =
  (compare: object, item: (n: number, noise: number, size: number) => unknown, oracle = "value"): Work =>
  (size) => {
    const [expected, answer] = [0, 1].map((noise) => listOf(size, (n) => item(n, noise, size))) as [
      unknown[],
      unknown[],
    ];
    const common = { expect: { [oracle]: expected }, compare: { unordered: [""], ...compare } };
    writeSuite([
      { id: "right", input: shuffled(answer), ...common },
      { id: "wrong", input: shuffled(answer.with(size / 2, item(-size, 1, size))), ...common },
    ]);
    return { command: invigilRun(SUITE, ...ECHO), statuses: [1] };
  };

/** Ten cases for each glob, which are all wrong unless `isStale` says otherwise. */
function writeGaps(size: number, isStale: (n: number) => boolean): void {
  const idOf = (n: number): string => `area-${n % size}/topic-${n % size}/${n}/name-${n % size}`;
  writeSuite(listOf(size * 10, (n) => ({ id: idOf(n), input: 1, expect: { value: isStale(n) ? 1 : 2 } })));
  const globOf = (n: number): unknown => [`area-${n}/**`, `**/name-${n}`, `**/topic-${n}/**`][n % 3];
  const gaps = listOf(size, (n) => ({ id: `gap-${n}`, reason: "Not done.", cases: [globOf(n)] }));
  writeFileSync(join(SCRATCH, GAPS), JSON.stringify({ format: "invigil/gaps@1", gaps }, null, 2));
}

const globGaps: Work = (size) => {
  writeGaps(size, () => false);
  return { command: invigilRun(SUITE, "--gaps", GAPS, ...ECHO) };
};

const gapsUpdate: Work = (size) => {
  writeGaps(size, (n) => n < size && n % 2 === 0);
  return { command: [...INVIGIL, "gaps", "update", SUITE, "--gaps", GAPS, ...ECHO] };
};

const selection: Work = (size) => {
  writeGaps(size, () => true);
  const flags = listOf(size, (n) => ["--filter", `area-${n}/**`, ...(n % 2 ? ["--exclude", `**/name-${n}`] : [])]);
  return { command: invigilRun(SUITE, ...flags.flat(), ...ECHO) };
};

const audit: Work = (size) => {
  const oracleOf = (n: number): object =>
    [{ includes: { ok: true, [`a${n}`]: 1 } }, { matches: { [`b${n}`]: 1 } }, { sameAs: "0" }][n % 3] as object;
  const contradiction = { id: "last", input: 1, expect: { includes: { a0: 2 } } };
  writeSuite([...listOf(size, (n) => ({ id: String(n), input: 1, expect: oracleOf(n) })), contradiction]);
  return { command: [...INVIGIL, "audit", SUITE], statuses: [1] };
};

function gridPoint(n: number, noise: number, size: number): object {
  const side = Math.round(Math.sqrt(size));
  return { x: (n % side) * (1 + noise / 1e7), y: Math.floor(n / side) * (1 - noise / 1e7) };
}

const WORKS: readonly (readonly [name: string, size: number, work: Work])[] = [
  ["unordered numbers, tolerance", 5000, unordered({ tolerance: 0.001 }, (n, noise) => n + noise / 1e4)],
  ["unordered points, relativeTolerance", 5000, unordered({ relativeTolerance: 1e-6 }, gridPoint)],
  [
    "unordered, many equal or close",
    5000,
    unordered({ tolerance: 0.1 }, (n, noise, size) => (n % 2) + (noise * n) / size / 20 + Math.min(n, 0)),
  ],
  [
    "unordered, ignore",
    5000,
    unordered({ ignore: ["/*/id", "/*/pair/0"] }, (n, noise) => ({ id: noise, pair: [noise, n] })),
  ],
  [
    "unordered patterns",
    2000,
    unordered({}, (n, noise) => ({ name: `n${n}`, id: noise || { $type: "number" } }), "matches"),
  ],
  ["glob gaps", 500, globGaps],
  ["gaps update", 500, gapsUpdate],
  ["--filter and --exclude", 500, selection],
  ["audit of one input", 2000, audit],
];

export function growth(): Figure[] {
  return WORKS.map(([name, size, work]) => {
    const rounds = listOf(ROUNDS, () =>
      [size, size * 10].map((each) => {
        const job = work(each);
        const seconds = secondsFor(job);
        if (name.startsWith("unordered")) assert.equal(lastReport().counts.pass, 1);
        return seconds;
      }),
    );
    const median = (at: number): number =>
      rounds.map((round) => round[at] as number).sort((a, b) => a - b)[ROUNDS >> 1] as number;
    return ratio(`${name}: ${size * 10} beside ${size}`, median(1), median(0));
  });
}
