import { existsSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { Marked } from "marked";
import { beforeAll, describe, expect, test } from "vitest";
import { printAnnotations } from "../../../src/render/ci/annotations.ts";
import { visible } from "../../../src/text/visible.ts";
import { invigil, PROJECT } from "../../support/invigil.ts";
import { echo, HOSTILE, suiteOf } from "./project.ts";
import { runForViews, SUITE, views, viewsProject } from "./viewed.ts";

const space = viewsProject();
const commandsIn = (stdout) => stdout.split(/\r\n|\r|\n/).filter((line) => /^\s*::/.test(line));

let ran = { stdout: "" };
let hostile = { stdout: "" };
beforeAll(async () => {
  ({ ran, hostile } = await runForViews(space));
});

test("a view made later from the report and its suite has the bytes of the run's own, but for durations", async () => {
  const later = await space.invigil(["render", "report.json", "--config", "invigil.json", ...views("later")]);
  expect(later.status).toBe(0);
  for (const kind of ["md", "html"]) expect(space.read(`later.${kind}`)).toBe(space.read(`run.${kind}`));
  expect(space.read("run.xml")).toMatch(/<testcase name="fine" [^>]* time="\d+\.\d{3}"/);
  expect(space.read("later.xml")).toBe(space.read("run.xml").replace(/ time="[\d.]+"/g, ""));
  expect(commandsIn(later.stdout).slice(1)).toEqual(commandsIn(ran.stdout).slice(1));
  expect(space.read("run.html")).not.toContain(space.folder);
  expect((await space.invigil(["render", "report.json"])).stdout).toContain("FAIL wrong  wrong answer");
});

test("a changed suite lends its inputs and lines only to the cases that are the same", async () => {
  space.write("changed.yaml", SUITE.replaceAll("fine-input", "new-input").replace("value: b", "value: z"));
  const { stdout, stderr } = await space.invigil([
    "render",
    "report.json",
    "--suite",
    "changed.yaml",
    ...views("changed"),
  ]);
  expect(stderr).toContain("another version of the suite. 4 of its 6 cases are the same");
  expect(space.read("run.html")).toContain("fine-input");
  expect(space.read("changed.html")).not.toContain("new-input");
  expect(stdout).toContain("::error title=echo%3A wrong::");
  expect(stdout).toContain("::error file=changed.yaml,line=8,col=5,title=echo%3A mended::");
});

test("refuses a suite that no report is of, and to overwrite a report", async () => {
  const foreign = await space.invigil(["render", "report.json", "--suite", "hostile.json"]);
  expect([foreign.status, foreign.stderr]).toEqual([2, expect.stringContaining("no report is of the suite")]);
  const same = await space.invigil(["render", "report.json", "--html", "./report.json"]);
  expect([same.status, same.stderr]).toEqual([2, expect.stringContaining("would be overwritten")]);
});

test("the CommonMark example ends by naming its page", async () => {
  const { status, stdout } = await invigil(["run", "--config", "examples/commonmark/invigil.yaml"]);
  expect([status, stdout.trimEnd().split("\n").at(-1)]).toEqual([0, `Page: ${join("out/commonmark/index.html")}`]);
  expect(existsSync(join(PROJECT, "out/commonmark/index.html"))).toBe(true);
});

describe("annotations", () => {
  test("stand at the line of each problem and failing case", () => {
    expect(commandsIn(ran.stdout).map((line) => line.split("::")[1])).toEqual([
      expect.stringMatching(/^error file=gaps.json,line=1,col=\d+,title=echo on demo$/),
      "error file=a%2Cb/suite.yaml,line=6,col=5,title=echo%3A wrong",
      "error file=a%2Cb/suite.yaml,line=8,col=5,title=echo%3A mended",
    ]);
  });

  test("are one command for each case, whatever its text", () => {
    // One at a time, since there are more cases than GitHub keeps annotations.
    const report = space.json("hostile-report.json");
    const place = () => ({ file: "hostile.json", line: 1, column: 1 });
    const commands = report.results.flatMap((result) => {
      const view = { report: { ...report, results: [result], warnings: [] }, caseOf: () => ({ ...result, place }) };
      return commandsIn(printAnnotations([view], [], "."));
    });
    expect(commands).toHaveLength(HOSTILE.length);
    expect(commandsIn(hostile.stdout).filter((line) => line.startsWith("::error"))).toHaveLength(10);
    for (const [at, line] of commands.entries()) {
      const [, title] = /^::error file=hostile.json,line=1,col=\d+,title=([^,:]*)::(?:[^%]|%25|%0A)*$/.exec(line);
      expect(decodeURIComponent(title)).toBe(visible(`${HOSTILE[7]}: ${HOSTILE[at]}`));
    }
  });

  test("say how many are left out", async () => {
    space.write("many.json", suiteOf(Array.from({ length: 60 }, (_, at) => echo(`c${at}`))));
    const { stdout } = await space.run("many-report.json", {
      suite: "many.json",
      twists: ["*=0"],
      flags: ["--annotations"],
    });
    expect(commandsIn(stdout).slice(10)).toEqual(["::notice title=Invigil::50 more failures not annotated."]);
  });
});

test("on GitHub Actions a run annotates and adds to the summary, unless it is told not to", async () => {
  space.write("summary.md", "Earlier.\n");
  const env = {
    GITHUB_ACTIONS: "true",
    GITHUB_STEP_SUMMARY: space.path("summary.md"),
    GITHUB_WORKSPACE: space.path("a,b"),
  };
  const quiet = await space.invigil(["run", "--no-annotations", "--no-summary"], { env });
  expect([quiet.status, commandsIn(quiet.stdout), space.read("summary.md")]).toEqual([1, [], "Earlier.\n"]);
  expect((await space.invigil(["run"], { env })).stdout).toContain("::error file=suite.yaml,line=6");
  expect(space.read("summary.md")).toMatch(/^Earlier.\n## Conformance/);
  expect(commandsIn((await space.invigil(["run"])).stdout)).toEqual([]);
});

describe("Markdown", () => {
  test("has the counts, the problem, the failures and the gap's reason", () => {
    const text = space.read("run.md");
    expect(text).toContain("| `demo` | `echo 1.0` | ❌ does not conform (1 problem) | 1 | 1 | 1 | 1 | 1 | 1 |");
    expect(text).toMatch(
      /\*\*Problem:\*\*.*nothing[\s\S]*\*\*FAIL\*\* `wrong`[\s\S]*suite.yaml:6:5[\s\S]*A known fault/,
    );
    expect(space.read("broken.md")).toContain("| `ghost` | ❌ could not run |");
  });

  const PARSERS = {
    "markdown-it": (text) => new MarkdownIt({ html: true, linkify: true }).render(text),
    marked: (text) => new Marked({ gfm: true }).parse(text),
  };
  const OURS =
    /<\/?(?:h[2-4]|p|strong|pre|code|ul|li|table|thead|tbody|tr|t[hd]|details|summary)(?: (?:style|align|class)="[^"]*")?>/g;

  test.each(Object.keys(PARSERS))("keeps hostile text as text, for %s", async (parser) => {
    await space.run("clean.json", { suite: "hostile.json" });
    const diff = await space.invigil(["diff", "clean.json", "hostile-report.json", "--format", "markdown"]);
    for (const text of [space.read("hostile.md"), diff.stdout]) {
      const html = PARSERS[parser](text);
      expect(html).toContain("&lt;img src");
      expect(html.replace(OURS, "")).not.toContain("<");
      expect(html.replace(/<code[^>]*>[\s\S]*?<\/code>/g, "")).not.toMatch(/hacked|someone|injected|\|/);
    }
    const gapRows = PARSERS[parser](space.read("hostile.md"))
      .split("<details>")[1]
      .match(/<td[^>]*>1<\/td>/g);
    expect(gapRows).toHaveLength(HOSTILE.length);
  });
});

test("the diff's JSON gives hostile ids back, and neither it nor the text can act on a log", async () => {
  await space.run("clean.json", { suite: "hostile.json" });
  const [text, json] = await Promise.all(
    ["text", "json"].map((format) => space.invigil(["diff", "clean.json", "hostile-report.json", "--format", format])),
  );
  const { failingDifferently } = JSON.parse(json.stdout).diffs[0].subject;
  expect(failingDifferently.map((match) => match.new.id)).toEqual(HOSTILE);
  for (const { stdout } of [text, json]) expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{C}|##\[/u);
  expect(commandsIn(text.stdout)).toEqual([]);
});

test("a site has the reports as they were, and badges that say what their colour does", async () => {
  space.write("two.json", suiteOf([echo("a"), echo("b")], { name: "two" }));
  await space.run("in/full.json", { suite: "two.json" });
  await space.run("in/part.json", { suite: "two.json", flags: ["--shard", "1/2"] });
  const { status, stdout } = await space.invigil(["site", "in", "report.json", "report.json", "--out", "site"]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Page: site.index.html\n$/)]);
  expect(space.read("site/reports/demo.echo.json")).toBe(space.read("report.json"));
  expect(space.read("site/badges/two.echo.svg")).toContain(">2/2 pass</text>");
  expect(space.read("site/badges/two.echo.1-of-2.svg")).toContain(">partial: 1/1 pass</text>");
  expect(space.read("site/badges/demo.echo.svg")).toContain(">1/5 pass, 1 fail, 1 stale, 1 problem</text>");
  expect(existsSync(space.path("site/badges/demo.echo-2.svg"))).toBe(false);
});
