import { linkSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { ProjectFiles } from "../../../src/files/project-files.ts";
import { workspace } from "../../support/invigil.ts";
import { gapsOf, numbered, script, suiteOf } from "../../support/subjects.ts";

const SEED = 11;
const CONFIG = {
  format: "invigil/config@1",
  suites: ["s.json"],
  subjects: { a: { command: "node a.cjs", gaps: "g.json" }, b: { command: "node a.cjs" } },
};
/** Files that a user wrote. Some are read by a command, and some look much like an output. */
const OWN = {
  "s.json": suiteOf(numbered(2), {
    import: [{ files: "data.jsonl", each: "/{n}", id: "d", input: "${n}", expect: { value: 1 } }],
  }),
  "data.jsonl": "1\n",
  "g.json": gapsOf(),
  "invigil.json": CONFIG,
  "a.cjs": `require("./library.cjs"); ${script()}`,
  "library.cjs": 'require("node:fs").writeFileSync("started", "");',
  "README.md": "## Conformance\n\nWe conform.\n",
  "page.html": '<!doctype html>\n<html lang="en">\n<p>By hand.</p>\n',
  "pytest.xml": '<?xml version="1.0"?>\n<testsuites tests="1">\n<testsuite name="pytest"><testcase name="a"/>',
  "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg">\n<title>Logo</title>\n</svg>',
  "package.json": { name: "mine" },
  "notes.bin": Uint8Array.of(0, 255, 0),
};

/** Makes `name` another name for `file`, or else gives one. */
const ALIASES = {
  itself: (_space, file) => file,
  absolute: (space, file) => space.path(file),
  "linked folder": (_space, file) => `here/${file}`,
  link: (space, file, name) => symlinkSync(space.path(file), space.path(name)) ?? name,
  "hard link": (space, file, name) => linkSync(space.path(file), space.path(name)) ?? name,
};

function project() {
  const space = workspace(OWN);
  symlinkSync(".", space.path("here"));
  return space;
}

const contents = ({ folder, path }) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => lstatSync(path(name)).isFile())
      .map((name) => [name, readFileSync(path(name), "latin1")]),
  );

test("no kind of output replaces or removes a user's file, by any of its names", () => {
  const space = project();
  const kinds = fc.constantFrom("report", "junit", "markdown", "page", "badge");
  let count = 0;
  const property = fc.property(
    kinds,
    fc.constantFrom(...Object.keys(OWN)),
    fc.constantFrom(...Object.values(ALIASES)),
    (kind, file, alias) => {
      const before = space.read(file);
      const named = alias(space, file, `alias-${count++}`);
      const name = named.startsWith(space.folder) ? named : space.path(named);
      const files = new ProjectFiles();
      expect(() => files.refuseOverwriting({ [kind]: [name] })).toThrow("would be overwritten");
      expect(() => files.write(name, "new", kind)).toThrow("would be overwritten");
      files.remove(name, kind);
      expect(space.read(file)).toBe(before);
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

describe("no command replaces a file that it read or that is not Invigil's", () => {
  let shard = "";
  beforeAll(async () => {
    const space = project();
    const { stderr } = await space.invigil(["run", "--subject", "a", "--shard", "1/1", "--report", "r.json"]);
    expect(stderr).toBe("");
    shard = space.read("r.json");
  });

  // NAME is the output. A command that is given a folder comes with the file that it would write there.
  const COMMANDS = [
    ...["report", "junit", "markdown", "html", "native-report"].map((flag) => [`run --subject a --${flag} NAME`]),
    ...["junit", "markdown", "html"].map((flag) => [`render r.json --${flag} NAME`]),
    ["run --config junit.json"],
    ["run --config html.json"],
    ["run --config out.json", "out/suite.b.json"],
    ["run --out out", "out/suite.a.json"],
    ["merge r.json --out NAME"],
    ["merge r.json --out-dir out", "out/suite.a.json"],
    ["compare s.json --out NAME"],
    ...["index.html", "badges/suite.a.1-of-1.svg", "reports/suite.a.1-of-1.json"].map((file) => [
      "site r.json --out out",
      `out/${file}`,
    ]),
  ];

  test.each(COMMANDS.map(([command, inFolder], at) => ({ command, inFolder, at })))(
    "$command $inFolder",
    async ({ command, inFolder, at }) => {
      const readReports = command.startsWith("run") || command.startsWith("compare") ? [] : ["r.json"];
      // A native report has no known look, so only inputs are refused here. Other files are kept as a backup.
      const victims = command.includes("native")
        ? ["s.json", "data.jsonl", "a.cjs"]
        : [...Object.keys(OWN), ...readReports];
      const aliases = inFolder ? [ALIASES.link, ALIASES["hard link"]] : Object.values(ALIASES);
      const choices = fc.tuple(fc.constantFrom(...victims), fc.constantFrom(...aliases));
      for (const [file, alias] of fc.sample(choices, { seed: SEED + at, numRuns: 2 })) {
        const space = project();
        space.write("r.json", shard);
        mkdirSync(dirname(space.path(inFolder ?? "alias.json")), { recursive: true });
        const name = alias(space, file, inFolder ?? "alias.json");
        for (const key of ["junit", "html", "out"])
          space.write(`${key}.json`, { ...CONFIG, [key]: key === "out" ? "out" : name });
        const before = contents(space);
        const { status, stderr } = await space.invigil(
          command.split(" ").map((word) => (word === "NAME" ? name : word)),
        );
        expect([status, stderr], `${name} for ${file}`).toEqual([
          2,
          expect.stringMatching(/overwritten|as JSON or YAML/),
        ]);
        // Equal contents also show that no subject has started.
        expect(contents(space)).toEqual(before);
      }
    },
  );
});
