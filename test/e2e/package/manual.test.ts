import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { invigil, PROJECT, workspace } from "../../support/invigil.ts";

const pages = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(PROJECT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const proseOf = (file) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");
const anchorsOf = (file) =>
  Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads to a file and a heading", () => {
  const links = pages.flatMap((page) =>
    Array.from(
      proseOf(join(PROJECT, page)).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
      ([, path, anchor]) => ({ page, path, anchor }),
    ),
  );
  const broken = links.filter(({ page, path, anchor }) => {
    const target = join(PROJECT, path === "" ? page : join(dirname(page), path));
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(50);
  expect(broken).toEqual([]);
});

test("the index links to every page", () => {
  const index = proseOf(join(PROJECT, "docs/README.md"));
  const listed = pages.filter((page) => page.startsWith("docs/") && page !== "docs/README.md");
  expect(listed.filter((page) => !index.includes(`](${page.slice("docs/".length)})`))).toEqual([]);
});

test.each([
  [["init"], "protocol.md"],
  [["init", "--suite", "funora"], "funora.md"],
  [["init", "--suite", "flowspec2"], "flowspec2.md"],
  [["init", "--suite", "toml", "--lang", "python"], "presets.md"],
])("%j names a page that is there", async (args, name) => {
  const cwd = workspace().folder;
  const { stdout, stderr } = await invigil(args, { cwd });
  const [named] = (stdout + stderr).match(/\S+\.md/);
  expect(resolve(cwd, named)).toBe(join(PROJECT, "docs/reference", name));
  expect(pages).toContain(`docs/reference/${name}`);
});
