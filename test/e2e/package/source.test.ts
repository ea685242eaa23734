import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { groupBy } from "../../../src/group-by.ts";
import { PROJECT } from "../../support/invigil.ts";

const SRC = join(PROJECT, "src");
const architecture = readFileSync(join(PROJECT, "docs/architecture.md"), "utf8");

test("two files export one name only on purpose", () => {
  const exported = readdirSync(SRC, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => {
      const declarations = readFileSync(join(SRC, file), "utf8").matchAll(
        /^export (?!default)(?:async )?\w+\*? (\w+)\b(?! ?,)/gm,
      );
      return [...new Set(Array.from(declarations, ([, name]) => name))];
    });
  const repeated = [...groupBy(exported, (name) => name)].flatMap(([name, all]) => (all.length > 1 ? name : []));
  // Each command has `define` and each format `parse`, and Node.js names a loader's hook `load`.
  // The others are public functions that check their options first.
  expect(repeated.sort()).toEqual(["define", "jsonEqual", "load", "parse", "parseJson"]);
});

test("the architecture names every folder, and no file that is not there", () => {
  const folders = readdirSync(SRC, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.filter(({ name }) => !architecture.includes(`| \`${name}/\` |`))).toEqual([]);
  const paths = Array.from(architecture.matchAll(/`(?:src\/)?([a-z]+\/[\w./-]*)`/g), ([, path]) => path);
  const inSource = paths.filter((path) => folders.some(({ name }) => path.startsWith(`${name}/`)));
  expect(inSource.filter((path) => !existsSync(join(SRC, path)))).toEqual([]);
});
