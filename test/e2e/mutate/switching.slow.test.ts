import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script } from "../../support/subjects.ts";
import { casesOf, librarySpace, mutantsIn } from "./library.ts";

/** Enough mutants for switching, all of which the cases kill. */
const FILLER = "const sign = (n) => (n < 0 ? 0 - 1 : n === 0 ? 0 : 1);\n";
const SIGNS = casesOf([-1, -1], [0, 0], [1, 1]).map((each) => ({ ...each, id: `sign-${each.id}`, kind: "sign" }));

/** It lends the library state that the syntax does not show. A slow start makes switching worth while on any machine. */
const adapter = (before, body = "") =>
  script(`${body}; return say({ value: library[r.kind](r.input, lent) ?? null });`, {
    before: `sleep(process.env.SLOW && /_read/.test(fs.readFileSync("library.cjs", "utf8")) ? 300 : 0);
      const lent = { kept: {}, seen: new Set() };
      ${before}; const library = require("./library.cjs");`,
  });

/** Each mutant's result, and the texts that a process was started with. */
async function mutate(library, cases, subject, flags = ["--cases", "0"]) {
  const log = workspace({ texts: "" });
  const note = `require("node:fs").appendFileSync(${JSON.stringify(log.path("texts"))}, require("node:fs").readFileSync("library.cjs") + "\\0");`;
  const text = `${library}\n${FILLER}module.exports = { echo, sign };\n`;
  const space = librarySpace(text, [...casesOf(...cases), ...SIGNS], { "subject.cjs": note + subject });
  const outcome = await space.mutate(["--json", "--jobs", "1", ...flags], { env: { SLOW: "1" } });
  const mutants = mutantsIn(outcome);
  const withChange = (from, to) => text.replace(from, to);
  return {
    mutants,
    at: (line, replacement) =>
      mutants.find((each) => each.location.start.line === line && each.replacement === replacement),
    startsAlone: (from, to) =>
      log
        .read("texts")
        .split("\0")
        .filter((each) => each === withChange(from, to)).length,
  };
}

test("a shared process saves a start for each kill, and changes no result", async () => {
  const library = `const LIMIT = 7341;
    const NAMES = ["small", "large"];
    const echo = (n) => [n < LIMIT, NAMES[+(n > 50)]];`;
  const cases = [
    [1, [true, "small"]],
    [90000, [false, "large"]],
  ];
  const flags = ["--cases", "200"];
  const shared = await mutate(library, cases, adapter(""), flags);
  const alone = await mutate(library, cases, adapter("delete process.getBuiltinModule"), flags);
  expect(shared.mutants).toEqual(alone.mutants);
  expect([shared.at(1, "7342").hole.input, shared.at(3, ">=").hole.input]).toEqual([7341, 50]);
  expect([shared, alone].map(({ startsAlone }) => startsAlone("n < 0", "n <= 0"))).toEqual([1, 2]);
});

test.each([
  [
    "a cache",
    "\nconst echo = (n, { kept }) => (kept[100 + n] ??= String(n));",
    [2, "99"],
    [
      [1, "1"],
      [3, "3"],
    ],
  ],
  [
    "state that each case resets",
    "\nfunction echo(n, { seen }) {\n  if (n > 0)\n    seen.clear();\n  return [seen.has(n), seen.add(n).has(n)];\n}",
    [3, "false"],
    [[1, [false, true]]],
  ],
  [
    "state that only the mutant reads",
    "\nfunction echo(n, { seen }) {\n  if (n < 0 && seen.has(n)) return 0;\n  return seen.add(n).has(n);\n}",
    [3, "||"],
    [[1, true]],
  ],
])("with %s, a mutant that passes the suite alone is not killed", async (_, library, [line, replacement], cases) => {
  const { at } = await mutate(library, cases, adapter(""));
  expect(at(line, replacement).status).toBe("Survived");
});

test("a case that needs those before it kills no mutant by being asked first", async () => {
  const library = "const echo = (n) => typeof (n > 7341);";
  const body = `if (r.kind === "echo" && !lent.seen.size) return say({ value: "too early" }); lent.seen.add(r.kind)`;
  const many = Array.from({ length: 12 }, (_, at) => ({ ...SIGNS[at % 3], id: `early-${at}` }));
  const space = librarySpace(
    `${library}\n${FILLER}module.exports = { echo, sign };\n`,
    [...many, ...casesOf([1, "boolean"])],
    {
      "subject.cjs": adapter("", body),
    },
  );
  const mutants = mutantsIn(await space.mutate(["--json", "--cases", "0", "--jobs", "1"], { env: { SLOW: "1" } }));
  const own = mutants.filter(({ location }) => location.start.line === 1);
  expect(own.map(({ status }) => status)).toEqual(Array(3).fill("Survived"));
});

test("a pause in a shared process changes no killer", async () => {
  const echo = "const echo = (n) => n % 7 === 0 || n % 5 === 1;";
  const cases = Array.from({ length: 30 }, (_, n) => [n, n % 7 === 0 || n % 5 === 1]);
  const before = `const isShared = /\\.on === \\d/.test(fs.readFileSync("library.cjs", "utf8")); let asked = 0`;
  const mutantsWith = async (body) => (await mutate(echo, cases, adapter(before, body))).mutants;
  const pausing = `if (isShared && r.kind === "echo" && ++asked % 2 === 0) sleep(250)`;
  expect(await mutantsWith(pausing)).toEqual(await mutantsWith(""));
});

test("a case that another is compared with is asked once in a process", async () => {
  const library = `const seen = new Set();
    exports.fits = (n) => {
      if (n === 2) return 5;
      if (!n && seen.has(n)) return 5;
      return seen.add(n) && n;
    };`;
  const cases = [...casesOf([1, 1]), { id: "other", input: 2, expect: { differsFrom: "c0" } }];
  const outcome = await librarySpace(library, cases).mutate(["--json", "--cases", "0", "--jobs", "1"]);
  const killed = mutantsIn(outcome).filter(({ location, status }) => location.start.line === 4 && status === "Killed");
  expect(killed.map(({ replacement }) => replacement)).toEqual(["!(!n && seen.has(n))", "true"]);
});

test("a mutant that fails only when the cases are in another order is not killed", async () => {
  const library = "let most = 0;\nexports.fits = (n) => {\n  most = 0;\n  return (most = Math.max(most, n));\n};\n";
  const rising = casesOf(...[1, 2, 3, 4, 5, 6].map((n) => [n, n]));
  const outcome = await librarySpace(library, rising).mutate(["--json", "--cases", "0", "--jobs", "1"]);
  const dropped = mutantsIn(outcome).find(
    ({ location, replacement }) => location.start.line === 3 && replacement === ";",
  );
  expect(dropped.status).toBe("Survived");
});

test("a mutant that fails only in the suite's own order is killed", async () => {
  const library =
    "let last = 0;\nexports.fits = (n) => {\n  last = 0;\n  return [n === 9 && last === 87654321, (last += n * 10 ** (n - 1))][0];\n};\n";
  const rising = casesOf(...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => [n, false]));
  const outcome = await librarySpace(library, rising).mutate(["--json", "--cases", "0", "--jobs", "1"]);
  const dropped = mutantsIn(outcome).find(
    ({ location, replacement }) => location.start.line === 3 && replacement === ";",
  );
  expect([dropped.status, dropped.killedBy]).toEqual(["Killed", ["c8"]]);
});

test("a case that needs those before it kills, and is not taken for flaky", async () => {
  const library =
    "let isReady = false;\nexports.fits = (n) => {\n  if (n === 9) return isReady ? 40 + 2 : null;\n  return (isReady = true);\n};\n";
  const cases = casesOf(...[1, 2, 3, 4, 5, 6, 7, 8].map((n) => [n, true]), [9, 42]);
  const outcome = await librarySpace(library, cases).mutate(["--json", "--cases", "0", "--jobs", "1"]);
  const { status, killedBy } = mutantsIn(outcome).find(({ replacement }) => replacement === "41");
  expect([status, killedBy, outcome.stderr]).toEqual(["Killed", ["c8"], expect.not.stringContaining("left out")]);
});

test("a mutant that hangs only when the cases are in another order is not killed", async () => {
  const library =
    "let most = 0;\nexports.fits = (n) => {\n  most = 0;\n  while (n < most);\n  return (most = n);\n};\n";
  const rising = casesOf(...[1, 2, 3, 4, 5, 6].map((n) => [n, n]));
  const outcome = await librarySpace(library, rising).mutate(["--json", "--cases", "0", "--jobs", "1"]);
  const dropped = mutantsIn(outcome).find(
    ({ location, replacement }) => location.start.line === 3 && replacement === ";",
  );
  expect(dropped.status).toBe("Survived");
});

// The mutants of the zeros make no difference, and fill the cache before their neighbours are tried.
test("a hole is found behind a cache that no case reaches", async () => {
  const library = `
    const sizes = () => [Math.max(0, 0, 7340), Math.max(0, 0, 7350), Math.max(0, 0, 7360)];
    const echo = (n, { kept }) => n === 0 ? sizes().length - 3 : (kept[0] ??= sizes());`;
  const { at } = await mutate(library, [[0, 0]], adapter(""), ["--cases", "200"]);
  expect(["7341", "7351", "7361"].filter((changed) => !at(2, changed).hole)).toEqual([]);
});

test("a hole is found by an adapter that never returns to the event loop", async () => {
  const subject = `const fs = require("node:fs"), library = require("./library.cjs"), buffer = Buffer.alloc(1 << 16);
    fs.writeSync(1, '{"invigil":1,"name":"s"}\\n');
    for (let rest = "", size; (size = fs.readSync(0, buffer)) > 0; ) {
      const lines = (rest + buffer.toString("utf8", 0, size)).split("\\n");
      rest = lines.pop();
      for (const r of lines.map((line) => JSON.parse(line)))
        fs.writeSync(1, JSON.stringify({ id: r.id, value: library[r.kind](r.input) }) + "\\n");
    }`;
  const { at } = await mutate("const echo = (n) => n < 7341;", [[1, true]], subject, ["--cases", "200"]);
  expect(at(1, "<=").hole.input).toBe(7341);
});

test.each([
  ["once", "!fs.existsSync(once) && !fs.writeFileSync(once, '')"],
  ["always", "true"],
])("a case that fails %s in a shared process kills no mutant", async (_, isUnlucky) => {
  const before = `const once = ${JSON.stringify(workspace().path("once"))};
    const isShared = /n <= 7341[^]*_read/.test(fs.readFileSync("library.cjs", "utf8"))`;
  const body = `if (isShared && r.kind === "echo" && ${isUnlucky}) return say({ value: 0 })`;
  const { at, startsAlone } = await mutate("const echo = (n) => n < 7341;", [[1, true]], adapter(before, body));
  expect([at(1, "<=").status, startsAlone("n < 0", "n <= 0")]).toEqual(["Survived", 1]);
});

test("a mutant is not killed by failing in every shared process, and only when it is on", async () => {
  const before = `const isShared = /n <= 7341[^]*_read/.test(fs.readFileSync("library.cjs", "utf8"))`;
  const body = `if (isShared && r.kind === "echo" && library.echo(7341)) return say({ value: 0 })`;
  const { at } = await mutate("const echo = (n) => n < 7341;", [[1, true]], adapter(before, body));
  expect(at(1, "<=").status).toBe("Survived");
});

test("a mutant that hangs, or that fails only as the subject ends, is killed", async () => {
  const library =
    "function echo(n) {\n  while (n > 0) n -= 1;\n  process.once(`exit`, () => process.exit(0));\n  return 0;\n}";
  const { at } = await mutate(library, [[2, 0]], adapter(""));
  expect([at(2, "+=").status, at(3, "1").status]).toEqual(["Timeout", "Killed"]);
});
