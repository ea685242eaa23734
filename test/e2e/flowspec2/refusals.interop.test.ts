import fc from "fast-check";
import { expect, test } from "vitest";
import { loadSuite } from "../../../src/api/index.ts";
import { withValueAt } from "../../../src/json/edit.ts";
import { parseJson } from "../../../src/json/parse.ts";
import { prettyJson } from "../../../src/json/print.ts";
import { isArray, isObject } from "../../../src/json/value.ts";
import flowspec2 from "../../../src/presets/flowspec2/index.ts";
import { describeWith } from "../../support/needs.ts";
import { upstream } from "./reference.ts";
import { BAD_FIXTURES, corpusFolder, edited, HEX, IR, nested, SOUND, TEXT } from "./sound-corpus.ts";

const each = (pointer, values) => values.map((value) => edited(pointer, JSON.stringify(value)));

async function ours(manifest) {
  try {
    const { cases } = await loadSuite(flowspec2, { root: manifest });
    const report = flowspec2.nativeReport(
      cases,
      cases.map(() => []),
      { name: "nobody", info: { profile: "none" } },
    );
    return { digest: JSON.parse(report).corpus_digest };
  } catch (error) {
    if (error.name !== "InvigilError") throw error;
    return { refused: error.message, place: error.place };
  }
}

async function loadBoth(manifests, space = corpusFolder()) {
  const paths = manifests.map((content, at) => {
    space.write(`corpus/${at}.ctk.json`, content);
    return space.path(`corpus/${at}.ctk.json`);
  });
  const theirs = await upstream(["load"], paths);
  return Promise.all(
    paths.map(async (path, at) => ({
      manifest: String(manifests[at]).slice(0, 3000),
      theirs: theirs[at],
      ours: await ours(path),
    })),
  );
}

function expectRefusedAtALine({ manifest, ours }) {
  expect(ours, manifest).toMatchObject({ place: { file: expect.stringMatching(/\.json$/), line: expect.any(Number) } });
}

function pathsIn(value, path = []) {
  const children = isArray(value) || isObject(value) ? Object.entries(value) : [];
  return [path, ...children.flatMap(([step, item]) => pathsIn(item, [...path, step]))];
}

describeWith(["python<3.14"], "the corpus loader, beside load_ctk_corpus", () => {
  test("refuses each listed defect, with a file and a line", async () => {
    const space = corpusFolder();
    const defects = [
      ...["", "[]", "null", `\uFEFF${TEXT}`, `${TEXT},`, `// ours\n${TEXT}`, TEXT.slice(0, -1), "format: yaml"],
      Buffer.from(`\uFEFF${TEXT}`, "utf16le"),
      Buffer.from(TEXT.replace("progress", "é"), "latin1"),
      TEXT.replace('"version": "1",', '"version": "1", "version": "1",'),
      TEXT.replace('"a": 1', '"a": 1, "\\u0061": 1'),
      TEXT.replace("progress", "pro\tgress"),
      ...["NaN", "-Infinity", "01", "1,", "1e400", "7".repeat(4301), nested(5000)].map((json) =>
        TEXT.replace('"a": 1', `"a": ${json}`),
      ),
      ...["/format", "/version", "/cases"].map((pointer) => edited(pointer)),
      ...[
        "identifier",
        "source",
        "source/path",
        "source/pointer",
        "source/mutations/0/path",
        "source/mutations/0/replacement",
        "expected",
        "expected/compilation",
        "expected/diagnostics",
        "expected/ir/flow",
        "expected/ir/digest",
        "turns/0/payload",
        "turns/0/expected_trace",
      ].map((pointer) => edited(`/cases/0/${pointer}`)),
      ...[
        "",
        "/cases/0",
        "/cases/0/source",
        "/cases/0/source/mutations/0",
        "/cases/0/expected",
        "/cases/0/expected/ir",
        "/cases/0/turns/0",
        "/cases/1/expected/diagnostics/0",
      ].flatMap((pointer) => [edited(`${pointer}/note`, "1"), edited(`${pointer}/__proto__`, "{}")]),
      ...each("/format", ["flowspec2/ctk-report"]),
      ...each("/version", [1, "2", "1\n"]),
      ...each("/cases", [[], {}]),
      ...each("/cases/1/identifier", ["first", "", "Second", "_a", "a b", "é", "second\n", 2]),
      ...each("/cases/1/source/path", [
        ...[
          "",
          ".",
          "gone.json",
          "flows.txt",
          "FLOWS.JSON5",
          "LOUD.JSON",
          ".json",
          "folder.json",
          "a\0.json",
          "\ud800.json",
        ],
        ...[
          space.path("corpus/flows.json"),
          "../outside.json",
          "../corpus-2/near.json",
          "out.json",
          "up/outside.json",
          "inner/../../../outside.json",
        ],
        ...[
          ".env.json",
          ".envs/a.json",
          ".envs/../flows.json",
          "text.json",
          "loop.json",
          "broken.json",
          "inner/../flows.json",
        ],
        ...Object.keys(BAD_FIXTURES),
      ]),
      ...each("/cases/1/source/pointer", [
        "flows",
        "\n",
        "/a\nb",
        "/",
        "/gone",
        "/text",
        "/text/0",
        "/flows",
        "/flows/2",
        "/flows/-",
        "/flows/00",
        "/flows/-1",
        "/flows/+0",
        "/flows/²",
        "/flows/0\n",
        "/flows/length",
        "/~",
        "/~2",
        "/__proto__",
        "/constructor",
      ]),
      ...each("/cases/0/source/mutations/0/path", [
        "",
        "/",
        "/\n",
        "list",
        "/list/3",
        "/list/01",
        "/list/x",
        "/list/-/a",
        "/list/2/a",
        "/gone/a",
        "/name/a",
        "/a~",
        "/a~1b/~0/a",
        "/__proto__/a",
      ]),
      edited("/cases/0/source/mutations/0/replacement", "-1e999"),
      edited("/cases/0/source/mutations/0/replacement", nested(700)),
      edited("/cases/0/turns/0/expected_trace/a", "1e999"),
      ...each("/cases/0/source/mutations", [null, {}]),
      ...each("/cases/0/expected/compilation", ["skipped", "failed", "not_requested", "passed"]),
      ...each("/cases/0/expected/ir/digest", [HEX.toUpperCase(), HEX.slice(1), `${HEX}\n`, null]),
      ...each("/cases/0/expected/ir/profile_digest", [null, `${HEX}\n`]),
      ...each("/cases/0/expected/ir/flow", [""]),
      ...each("/cases/0/turns/0/payload", [[], 1, null]),
      edited("/cases/0/turns/0/payload", "1.0"),
      ...each("/cases/1/turns", [SOUND.cases[0].turns, null]),
      ...each("/cases/1/expected/ir", [IR, null]),
      ...each("/cases/1/expected/diagnostics/0/code", [""]),
      ...each("/cases/1/expected/diagnostics/0/severity", ["fatal"]),
      ...each("/cases/1/expected/diagnostics/0/path", ["a", "\n", "/a\nb"]),
    ];
    const results = await loadBoth(defects, space);
    for (const result of results) {
      expect(result.theirs, result.manifest).toHaveProperty("refused");
      expectRefusedAtALine(result);
    }
    expect(results).toHaveLength(162);
  });

  test("accepts the oddities that it accepts, with the same digest", async () => {
    const oddities = [
      TEXT,
      TEXT.replaceAll("\n", "\r\n"),
      ...each("/cases/1/source/path", [
        "./flows.json/",
        "sub//b.json",
        "sub/../flows.json",
        "alias",
        "inner/../b.json",
        "../corpus/flows.json",
        "..dots.json",
      ]),
      ...each("/cases/1/source/pointer", ["/flows/1", "/flows/0/a~1b", "/n\n"]),
      ...each("/cases/1/source", [{ path: "unused.json", pointer: "/a", mutations: [] }]),
      ...each("/cases/0/source/mutations/0/path", [
        "/list/2",
        "/list/0",
        "/-",
        "/a~1b/~0",
        "/a~1b/",
        "/__proto__",
        "/a\nb",
        "/\r",
        "/10",
      ]),
      ...each("/cases/0/source/mutations/0/replacement", [null]),
      edited("/cases/0/source/mutations", '[{"path": "/a", "replacement": 1e999}, {"path": "/a", "replacement": 1}]'),
      ...each("/cases/1/turns", [[]]),
      ...each("/cases/1/expected/diagnostics/0/path", ["", "/~", "/a\n", "/a\r\u2028b"]),
      edited("/cases/0/expected/ir/profile_digest"),
      edited(
        "/cases/0/turns/0/payload",
        `{"__proto__": -0, "9": 1E2, "10": 1e-999, "😀": -${"7".repeat(4300)}, "\uffff": ${nested(390)}}`,
      ),
    ];
    for (const { manifest, ours, theirs } of await loadBoth(oddities)) {
      expect(theirs, manifest).toHaveProperty("digest");
      expect(ours, manifest).toEqual(theirs);
    }
  });

  test("refuses at once a lone surrogate, which the CTK loads but cannot hash", async () => {
    const places = [
      "turns/0/payload/a",
      "turns/0/payload/\ud800",
      "expected/ir/flow",
      "source/mutations/0/replacement",
    ];
    for (const result of await loadBoth(places.map((place) => edited(`/cases/0/${place}`, '"\\udc00"')))) {
      expect(result.theirs).toEqual({ unhashable: true });
      expectRefusedAtALine(result);
    }
  });

  test("is stricter in the four ways that the docs list", async () => {
    const stricter = [
      ...each("/cases/1/source/pointer", ["/flows/١"]),
      ...each("/cases/1/source/path", ["gone/../flows.json", "secret.json"]),
      edited("/cases/0/turns/0/payload/a", nested(420)),
    ];
    for (const result of await loadBoth(stricter)) {
      expect(result.theirs, result.manifest).toHaveProperty("digest");
      expectRefusedAtALine(result);
    }
  });

  test("agrees on 3,000 seeded mutations of a sound corpus", async () => {
    const paths = pathsIn(SOUND).slice(1);
    const steps = fc.constantFrom(
      "flows",
      "list",
      "name",
      "a~1b",
      "~0",
      "~",
      "0",
      "1",
      "2",
      "3",
      "01",
      "-",
      "",
      "\n",
      "__proto__",
    );
    const pointer = fc.array(steps, { maxLength: 3 }).map((parts) => parts.map((part) => `/${part}`).join(""));
    const json = `null true 0 -0 1.0 1e400 123456789012345678901 "" "1" "é" "first" "skipped" "succeeded" "warning" "${HEX}" [] {} [{}] {"a":1.50}`;
    const value = fc.oneof(
      fc.constantFrom(...json.split(" ").map((text) => parseJson(text))),
      pointer,
      fc.constant(undefined),
    );
    const names = fc.constantFrom("turns", "ir", "mutations", "extra", "-");
    const pointerPaths = paths.filter(
      (path) => path.at(-1) === "pointer" || (path.length > 4 && path.at(-1) === "path"),
    );
    const edit = fc.oneof(
      fc.tuple(fc.constantFrom(...paths), value),
      fc.tuple(
        fc.tuple(fc.constantFrom(...paths), names).map(([path, name]) => [...path, name]),
        value,
      ),
      fc.tuple(fc.constantFrom(...pointerPaths), pointer),
    );
    const ofValues = fc
      .array(edit, { minLength: 1, maxLength: 2 })
      .map((edits) =>
        prettyJson(edits.reduce((corpus, [path, item]) => withValueAt(corpus, path, item) ?? corpus, SOUND)),
      );
    const ofText = fc
      .tuple(fc.noBias(fc.nat(TEXT.length)), fc.nat(2), fc.constantFrom("", ...'"\\/,:.{}[]0-e~ \n\r\t\f\u00a0'))
      .map(([at, cut, put]) => TEXT.slice(0, at) + put + TEXT.slice(at + cut));
    const distinct = new Set(fc.sample(fc.oneof(ofValues, ofValues, ofText), { seed: 3, numRuns: 6000 }));
    const results = await loadBoth([...distinct].slice(0, 3000));

    const refused = results.filter(({ theirs }) => !theirs.digest);
    refused.forEach(expectRefusedAtALine);
    for (const { manifest, ours, theirs } of results) if (theirs.digest) expect(ours, manifest).toEqual(theirs);
    expect([results.length, refused.length]).toEqual([3000, 2624]);
  });
});
