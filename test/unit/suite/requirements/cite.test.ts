import { expect, test } from "vitest";
import { load } from "../../../../src/suite/load.ts";
import { workspace } from "../../../support/invigil.ts";
import { CORPORA, describeWith } from "../../../support/needs.ts";

const SPEC = "# Keys\n\nA client **MUST NOT** reuse a key.\nIt SHOULD wait at most 40 s. It SHOULD add `jitter`.\n";
const caseWith = (id, more) => `  - { id: ${id}, input: 1, expect: { value: 1 }, ${more} }\n`;
const suiteWith = (requirements, cases = caseWith("a", "tags: [a]"), rest = "") =>
  `format: invigil/suite@1\nname: demo\nkind: echo\nrequirements: ${requirements}\ncases:\n${cases}${rest}`;
const PROSE = "[{ prose: spec.md }]";
const loaded = (suite, files = {}) => load(workspace({ "s.yaml": suite, "spec.md": SPEC, ...files }).path("s.yaml"));
const refusal = (...given) =>
  loaded(...given).then(
    () => "loaded",
    ({ message, hint }) => `${message}\n${hint}`,
  );

test("citations become ids, and give a case its level unless it has one", async () => {
  const cases = [
    caseWith("quote", 'covers: ["SHOULD  add _jitter_"]'),
    caseWith("strongest", "covers: [free, MUST NOT reuse, reuse a key]"),
    caseWith("own", "covers: [plain], level: may"),
  ];
  const written = "{ id: free, text: It MAY rest. }, { id: plain, text: It adds. }";
  const suite = await loaded(suiteWith(`[{ prose: spec.md }, ${written}]`, cases.join("")));
  const [reuse, , jitter] = suite.requirements.map(({ id }) => id);
  expect(suite.requirements.map(({ level }) => level)).toEqual(["must", "should", "should", "may", "must"]);
  expect([...suite.cases]).toMatchObject([
    { level: "should", covers: [jitter] },
    { level: "must", covers: ["free", reuse] },
    { level: "may", covers: ["plain"] },
  ]);
});

test.each([
  ["a BOM and CRLF", `\ufeff${SPEC.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${SPEC}`, "utf16le")],
])("a spec with %s gives the same requirements", async (_, content) => {
  const outline = ({ requirements }) => requirements.map(({ place, ...rest }) => [rest, place.line]);
  expect(outline(await loaded(suiteWith(PROSE), { "spec.md": content }))).toEqual(
    outline(await loaded(suiteWith(PROSE))),
  );
});

test.each([
  ["fits none", "covers: [MUST NOT repeat a key]", /s\.yaml:6:\d+ .*fits no requirement.*spec\.md:3 .*reuse a key/s],
  ["fits part of a word", "covers: [at most 4]", /fits no requirement.*at most 40 s/s],
  ["has no words", 'covers: ["**"]', /fits no requirement/],
  ["fits several", "covers: [It SHOULD]", /is in 2 requirements.*40 s.*jitter/s],
])("a citation that %s is an error at its line", async (_, covers, message) => {
  expect(await refusal(suiteWith(PROSE, caseWith("a", covers)))).toMatch(message);
});

test.each([
  ["[{ id: a, text: x }, { id: a, text: y }]", /s\.yaml:4:\d+ .*"a" has the id of an earlier one/],
  ["[{ prose: empty.md }]", /s\.yaml:4:\d+ .*no requirement in "empty.md"/],
  ["[{ prose: spek.md }]", /s\.yaml:4:\d+ .*no file matches.*spec\.md/s],
  ["[{ prose: spec.md }, { prose: spec.md }]", /is read twice/],
  ["[{ prose: rules.json }]", /not named as Markdown or plain text/],
  ["[{ prose: deep.md }]", /deep\.md +is nested too deeply/],
  ["[{ proze: spec.md }]", /Did you mean "prose"/],
  ["[{ id: a, txt: x }]", /unknown key "txt" in requirement "a"/],
  [`[{ files: rules.json, each: "/{r}", id: "\${r.id}", text: "\${r.id}" }]`, /yields no requirement/],
  [
    `[{ files: rules.json, each: "/{r}", id: "\${r.id}", text: x, level: "\${r.id}" }]`,
    /rules\.json:1.*"a" is not a level/,
  ],
])("the requirements %s are refused", async (requirements, message) => {
  const files = {
    "deep.md": `${">".repeat(8000)} It MUST be.`,
    "empty.md": "It must be so.",
    "rules.json": [{ id: "a" }],
  };
  expect(await refusal(suiteWith(requirements), files)).toMatch(message);
});

test("the id of a requirement that is gone is no quote from another", async () => {
  const rules = '[{ id: R1.3, text: "It MUST wait, as in R2.1.4." }]';
  expect(await refusal(suiteWith(rules, caseWith("a", "covers: [R2.1.4]")))).toMatch(/fits no requirement/);
  expect(await refusal(suiteWith(rules, caseWith("a", "covers: [as in R2.1.4]")))).toBe("loaded");
});

test("a label that starts a rule of the prose cites that rule, and none that mentions it", async () => {
  const suite = suiteWith(PROSE, caseWith("a", "covers: [R-7]"));
  const [seven, eight] = ["**R-7**: It MAY wait.\n\n", "[R-8] It MUST NOT wait as R-7 said.\n"];
  expect(await refusal(suite, { "spec.md": eight })).toMatch(/fits no requirement/);
  expect([...(await loaded(suite, { "spec.md": seven + eight })).cases]).toMatchObject([{ level: "may" }]);
});

test("a citation needs requirements", async () => {
  const suite = suiteWith("", caseWith("a", "covers: [x]")).replace("requirements: \n", "");
  expect(await refusal(suite)).toMatch(/s\.yaml:5:\d+ .*has no "requirements"/);
});

test("a rule takes a level from a keyword, and says which records ask for nothing", async () => {
  const rule = `[{ files: r.csv, each: "/{r}", id: "\${r.id}", text: "\${r.text}", level: "\${r.word}" }]`;
  const csv = "id,text,word\n1.10,It MUST a,Not Recommended\n2,It MAY b,\n3,It is so,\n";
  const { requirements, warnings, leftOut } = await loaded(suiteWith(rule), { "r.csv": csv });
  expect(requirements).toMatchObject([
    { id: "1.10", level: "should", place: { line: 2 } },
    { id: "2", level: "may", place: { line: 3 } },
  ]);
  expect([warnings, leftOut]).toEqual([[expect.stringMatching(/1 record .*no keyword.* r\.csv:4/)], []]);
});

test("a reason counts only for a requirement that no case tests", async () => {
  const reasons = "notTested: [{ requirement: jitter, reason: Random. }, { requirement: reuse, reason: Old. }]";
  const { requirements, warnings } = await loaded(suiteWith(PROSE, caseWith("a", "covers: [reuse]"), reasons));
  expect(requirements.map(({ notTested }) => notTested)).toEqual([undefined, undefined, "Random."]);
  expect(warnings).toEqual([expect.stringMatching(/s\.yaml:7:\d+ .*"a" tests this requirement/)]);
  expect(await refusal(suiteWith(PROSE, undefined, reasons.replace("jitter", "noise")))).toMatch(/s\.yaml:7:.*fits no/);
});

test("cases that are kept on disk are cited as others are", async () => {
  const rule = `import: [{ files: c.jsonl, each: "/{c}", id: "\${c.n}", input: "\${c.n}", covers: "\${c.cites}", expect: { value: 1 } }]`;
  const lines = Array.from({ length: 3000 }, (_, n) => JSON.stringify({ n, cites: "SHOULD add jitter" })).join("\n");
  const suite = await loaded(suiteWith(PROSE, undefined, rule), { "c.jsonl": lines });
  expect(suite.cases.at(2999)).not.toBe(suite.cases.at(2999));
  expect(suite.cases.at(2999)).toMatchObject({ level: "should", covers: [suite.requirements[2].id] });
  const wrong = { "c.jsonl": `${lines}\n{"n":-1,"cites":"add noise"}` };
  expect(await refusal(suiteWith(PROSE, undefined, rule), wrong)).toMatch(/c\.jsonl:3001:.*fits no requirement/);
});

describeWith(["corpora"], "public specs", () => {
  const countsIn = async (root, requirements) => {
    const cases = () => [{ id: "a", kind: "echo", input: 1, expect: { value: 1 } }];
    const suite = await load({ name: "demo", requirements, cases }, { root: `${CORPORA}/${root}` });
    return ["must", "should", "may"].map((level) => suite.requirements.filter((each) => each.level === level).length);
  };

  test("RFC 9000 has the requirements that Duvet finds", async () => {
    expect(await countsIn("rfc", [{ prose: "rfc9000.txt" }])).toEqual([296, 118, 108]);
  });

  test("OpenFeature's rules have the levels that it gives them", async () => {
    const rule = { files: "specification.json", id: `\${r.id}`, text: `\${r.content}` };
    const rules = ["/rules/{r}", "/rules/{parent}/children/{r}"].map((each) => ({ ...rule, each }));
    const given = rules.map((each) => ({ ...each, level: `\${r["RFC 2119 keyword"]}` }));
    expect(await countsIn("openfeature", given)).toEqual([115, 22, 8]);
    expect(await countsIn("openfeature", rules)).toEqual([115, 22, 8]);
  });
});
