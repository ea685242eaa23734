import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { HEAD, subjectSource, suiteOf } from "./subjects.ts";

const casesOf = (...inputs) => inputs.map((input, at) => ({ id: `c${at}`, input, expect: { value: input } }));
const TEXTS = casesOf("hello world", "one, two", "x = 12");
const gapsOf = (...gaps) => ({
  format: "invigil/gaps@1",
  gaps: gaps.map((gap, at) => ({ id: `g${at}`, reason: "Accepted.", ...gap })),
});

/** Compares an echo with a subject that has this answer. */
function gate(suite, answer, files = {}) {
  const space = workspace({
    "s.yaml": suite,
    "echo.mjs": subjectSource("(input) => input"),
    "other.mjs": subjectSource(answer),
    ...files,
  });
  const subjects = ["--subject", "node echo.mjs", "--subject", "node other.mjs"];
  const gaps = "gaps.yaml" in files ? ["--gaps", "gaps.yaml"] : [];
  const ask = (...flags) => space.invigil(["compare", "s.yaml", ...subjects, "--seed", "1", ...gaps, ...flags]);
  const onlyNew = async (...flags) => {
    const { status, stdout, stderr } = await ask("--only-new", "--json", "--cases", "300", ...flags);
    const data = stdout ? JSON.parse(stdout) : { causes: [] };
    const fresh = data.causes.filter((cause) => cause.new).flatMap(({ minimal }) => minimal.map(({ input }) => input));
    return { status, stderr, data, fresh };
  };
  return { space, ask, onlyNew };
}

describe.concurrent("compare --only-new", () => {
  test("is green for a cause that the suite shows, only once a gap covers the case that fails", async () => {
    const { ask } = gate(suiteOf(TEXTS), '(text) => text.replaceAll(",", ";")', { "gaps.yaml": gapsOf() });
    const red = await ask("--only-new", "--cases", "0");
    expect([red.status, red.stdout]).toEqual([1, expect.stringContaining("no gap covers the case c1")]);
    const known = gate(suiteOf(TEXTS), '(text) => text.replaceAll(",", ";")', {
      "gaps.yaml": gapsOf({ cases: ["c1"] }),
    });
    const { status, stdout } = await known.ask("--only-new", "--cases", "300");
    expect(status, stdout).toBe(0);
    expect(stdout).toContain("300 gave a value and 0 were refused");
  });

  // In each, plain shrinking takes the new bug's inputs to the known bug's minimal input, or the other way round.
  test.each([
    [
      "inner spaces, beside trimming",
      ["a b c", "d "],
      '(t) => t.replace(/ +$/, "").replace(/(?<=\\w)  (?=\\w)/, " ")',
      expect.stringContaining("  "),
    ],
    [
      "trimming, beside inner spaces",
      ["a b", "c  d"],
      '(t) => t.replace(/ +$/, "").replace(/(?<=\\w)  (?=\\w)/, " ")',
      " ",
    ],
    ["a word, beside a letter", ["dog x", "a"], '(t) => (t === "a" || t === "dog" ? 0 : t)', "dog"],
    ["a large number, beside a small one", [2, 30], "(n) => (n === 2 || n >= 40 ? null : n)", 40],
    ["a long list, beside a short one", [[1], [1, 1]], "(l) => (l.length === 1 || l.length === 3 ? 0 : l)", [0, 0, 0]],
    ["a word, beside the empty text", ["", "dog x"], '(t) => (t === "" || t === "dog" ? 0 : t)', "dog"],
  ])("is red for a new bug of %s", async (_, inputs, answer, minimal) => {
    const { status, fresh } = await gate(suiteOf(inputs.map((input, at) => ({ id: `c${at}`, input }))), answer).onlyNew(
      "--shrink",
      "30",
    );
    expect([status, fresh]).toEqual([1, expect.arrayContaining([minimal])]);
  });

  test("accepts what a gap matches, of its kind only, and nothing else", async () => {
    const answer = String.raw`(text) => text.replaceAll("\t", "").replaceAll("\n", "")`;
    const [tab, newline] = ["\\t", "\\n"].map(($regex) => ({ inputs: { $regex } }));
    const { space, onlyNew } = gate(suiteOf(TEXTS), answer, {
      "gaps.yaml": gapsOf(tab, { ...newline, kind: "other" }),
      "more.yaml": gapsOf({ ...newline, id: "lines", kind: "k" }),
    });
    expect(await onlyNew()).toMatchObject({ status: 1, fresh: ["\n"], stderr: expect.stringContaining("no case has") });
    const { status, data } = await onlyNew("--gaps", space.path("more.yaml"));
    expect([status, data.causes.map(({ gap }) => gap).sort()]).toEqual([0, ["g0", "lines"]]);
  });

  test.each([
    ["only the shrunk input", "^\\t$", "which the gap g0 does not match"],
    ["only the inputs before shrinking", "[^]\\t|\\t[^]", "1 new"],
  ])("is red if a gap matches %s", async (_, $regex, message) => {
    const files = { "gaps.yaml": gapsOf({ inputs: { $regex } }) };
    const { ask } = gate(suiteOf(TEXTS), String.raw`(text) => text.replaceAll("\t", "")`, files);
    expect(await ask("--only-new", "--cases", "300")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(message),
    });
  });

  test("names the gaps that match nothing, but only beside a new cause", async () => {
    const suite = suiteOf(casesOf({ text: "one two" }));
    const answer = '(input) => (/\\d/.test(input?.text) && typeof input.text === "string" ? 0 : input)';
    const digit = { $regex: "\\d" };
    const gaps = [{ inputs: digit }, { inputs: { txet: digit } }];
    const red = await gate(suite, answer, { "gaps.yaml": gapsOf(...gaps) }).onlyNew();
    expect([red.status, red.stderr]).toEqual([1, expect.stringContaining('matches the gaps "g0", "g1". ')]);
    const green = await gate(suite, answer, { "gaps.yaml": gapsOf(...gaps, { inputs: { text: digit } }) }).onlyNew();
    expect([green.status, green.stderr]).toEqual([0, expect.not.stringContaining("matches the gap")]);
  });

  test("says why a gap that lists a new cause by id does not accept it", async () => {
    const { space, ask } = gate(suiteOf(TEXTS), '(text) => text.replaceAll("\\t", " ")', { "gaps.yaml": gapsOf() });
    const first = await ask("--only-new", "--cases", "300");
    expect(first.stdout).not.toContain('"inputs"');
    const [, id] = /✗ (\S+) +new/.exec(first.stdout);
    space.write("gaps.yaml", gapsOf({ cases: [id] }));
    expect(await ask("--only-new", "--cases", "300")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(
        `g0 lists ${id}, but this input is no case of the suite, so only a gap with "inputs"`,
      ),
    });
  });

  test("lets a gap cover a fault only if it lists that", async () => {
    const gap = { inputs: { $regex: "\\t" } };
    const files = { "gaps.yaml": gapsOf(gap), "faults.yaml": gapsOf({ ...gap, id: "faults", fails: ["fault"] }) };
    const { onlyNew } = gate(suiteOf(TEXTS), String.raw`(t) => (t.includes("\t") ? raw({ fault: "E" }) : t)`, files);
    expect((await onlyNew()).status).toBe(1);
    expect((await onlyNew("--gaps", "faults.yaml")).status).toBe(0);
  });

  test("exits 2 if a subject refuses everything, which the suite's own cases would show", async () => {
    const { status, stderr } = await gate(suiteOf(TEXTS), '() => { throw "No"; }').onlyNew("--cases", "5");
    expect([status, stderr]).toEqual([2, expect.stringContaining("never gave a value")]);
  });

  test("exits 2 if a subject skips every variation", async () => {
    const { ask } = gate(suiteOf(casesOf("a b")), '(text) => (text === "a b" ? text : raw({ skip: "later" }))');
    const { status, stdout, stderr } = await ask("--only-new", "--cases", "20");
    expect([status, stdout.includes("✓")]).toEqual([2, false]);
    expect(stderr).toMatch(/other.mjs was compared on no variation.*citing "later"/s);
  });

  test("exits 2 if it can make no variation", async () => {
    const { status, stderr } = await gate(suiteOf([{ id: "a" }]), "() => 2", {
      "echo.mjs": subjectSource("() => 1"),
    }).onlyNew();
    expect([status, stderr]).toEqual([2, expect.stringContaining("no variation could be made")]);
  });

  test("is red if a subject will not start again, and says so once", async () => {
    const answer = `(text) => {
      if (text === "a b") return text;
      writeFileSync("other.mjs", "process.exit(1)");
      process.exit(1);
    }`;
    const { space, onlyNew } = gate(suiteOf(casesOf("a b")), answer);
    space.write("other.mjs", `import { writeFileSync } from "node:fs";${space.read("other.mjs")}`);
    const { status, data } = await onlyNew("--cases", "60");
    const gaveUp = data.problems.filter(({ message }) => message.includes("would not stay up"));
    expect([status, gaveUp.length]).toEqual([1, 1]);
  });

  test("--add keeps the suite's text, and makes the cause known", async () => {
    const text = `${HEAD}cases:\n  # mine\n  - { id: a, input: "one two", expect: { value: "one two" } }\n`;
    const { space, onlyNew } = gate(text, String.raw`(text) => text.replaceAll("\t", "")`);
    expect(await onlyNew("--add")).toMatchObject({ status: 1, stderr: expect.stringContaining("Added 1 case") });
    expect(space.read("s.yaml").startsWith(text)).toBe(true);
    const { status, data } = await onlyNew("--seed", "2");
    expect([status, data.causes]).toMatchObject([0, [{ new: false, shownBy: expect.stringMatching(/^k\//) }]]);
  });

  test("--seconds ends the search, and names the count that replays it", async () => {
    const { status, stdout } = await gate(suiteOf(TEXTS), "(text) => text").ask("--seconds", "1");
    expect([status, stdout]).toEqual([0, expect.stringMatching(/The time ran out. --cases \d+ asks/)]);
  });
});
