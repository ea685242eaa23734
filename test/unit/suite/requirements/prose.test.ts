import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findRequirements } from "../../../../src/suite/requirements/find.ts";
import { readMarkdown } from "../../../../src/suite/requirements/markdown.ts";
import { readPlainText } from "../../../../src/suite/requirements/plain-text.ts";

function find(read, text) {
  const [{ requirements, spec }] = findRequirements([{ path: "spec", file: "spec", blocks: read(text, "spec") }]);
  return { requirements, blocks: spec.blocks };
}
const textsIn = (read, text) => find(read, text).requirements.map((each) => each.text);
const PAGE_END =
  "\n\nWriter                    Standards Track                    [Page 7]\n\f\nRFC 1234                      Widgets                        MAY 1998\n\n\n";

describe("Markdown", () => {
  test.each([
    ["emphasis", "It **MUST** _not_ be `null`. It *SHOULD*\nwait.", ["It MUST not be null.", "It SHOULD wait."]],
    ["a keyword set as code", "It `MUST` stop. Set `mode = OPTIONAL` first.", ["It MUST stop."]],
    ["a stop inside code", "It MUST send `a. B` twice.", ["It MUST send a. B twice."]],
    [
      "abbreviations",
      "It MUST retry, e.g. Twice, etc. and stop. No more.",
      ["It MUST retry, e.g. Twice, etc. and stop."],
    ],
    ["a name in lower case", "It MUST stop. max_age MAY be 0.", ["It MUST stop.", "max_age MAY be 0."]],
    ["a quoted stop", 'It MUST send "." or "?" first.', ['It MUST send "." or "?" first.']],
    ["quotes and links", "> It MUST obey\n> [the rule](MAY.md).", ["It MUST obey the rule."]],
    ["front matter", "---\ntitle: It MUST go\n---\n\nIt MAY stay.", ["It MAY stay."]],
    ["rules that only look like front matter", "---\n\nIt MAY stay.\n\n---\n", ["It MAY stay."]],
    ["comments", "<!-- It MUST go.\n\nIt MUST go. -->\nIt MAY <!-- MUST --> stay.", ["It MAY stay."]],
    ["code", "```\nIt MUST go.\n```\n\n    It MUST go.\n\n<pre>It MUST go.</pre>\n\nIt MAY stay.", ["It MAY stay."]],
    ["struck text", "~~It MUST go.~~ It MAY stay.", ["It MAY stay."]],
    ["HTML", "<details><summary>More</summary>\nIt <b>MUST</b> be &lt; 3.\n</details>", ["It MUST be < 3."]],
    ["items", "- It MUST a\n- It MAY b\n  - It SHOULD c", ["It MUST a", "It MAY b", "It SHOULD c"]],
    [
      "a list that ends a sentence",
      "It MUST:\n\n1. a\n2. b\n3. It MAY c\n\nNo more.",
      ["It MUST: • a • b", "It MAY c"],
    ],
    [
      "a table",
      "Fields:\n| name | use |\n|:--|--|\n| `a|b` | REQUIRED. It MAY be 0. |\n| MUST c | MAY d |",
      ["a|b | REQUIRED.", "a|b | It MAY be 0.", "MUST c", "MAY d"],
    ],
    ["names and mentions", 'MUST_STAPLE, X-OPTIONAL, MAYBE and "MUST NOT" are words, as must is.', []],
    ["the definition", "The key words **MUST** and **MAY** are as in [RFC 2119](x).\nIt MAY stay.", ["It MAY stay."]],
    ["a list of the keywords", "MUST, MUST NOT, SHOULD, and MAY have their usual sense.", []],
    ["a disclaimer", "IN NO EVENT SHALL ANYONE WHO WROTE ANY OF THIS HAVE TO PAY YOU A PENNY.", []],
    [
      "a rule in capitals",
      "A CLIENT MUST NOT SEND A PASSWORD IN THE CLEAR, TO ANY HOST OR AT ANY TIME.",
      [expect.any(String)],
    ],
    ["a rule that names BCP 14", "An extension MUST use the words of BCP 14.", [expect.any(String)]],
    ["a rule in a heading", "# What it MUST do\n## REQUIRED parts\n### MUST use TLS", ["MUST use TLS"]],
    ["code after a heading's keyword", "# It MUST `close()` a", ["It MUST close() a"]],
    ["a rule as an admonition's title", '!!! note "It MUST go"\n\n!!! note "MUST"', ["It MUST go"]],
    ["a title above an admonition's text", '!!! note "It MUST go"\n    It MAY stay.', ["It MUST go", "It MAY stay."]],
    [
      "a title after colons",
      ":::note A nonce is REQUIRED\nIt MAY be long.\n:::",
      ["A nonce is REQUIRED", "It MAY be long."],
    ],
    [
      "headings with capitals, and those that only name a keyword",
      "# Servers MUST Reject Replays\n# Compression is OPTIONAL\n# The MUST Requirements\n# MUST Requirements",
      ["Servers MUST Reject Replays", "Compression is OPTIONAL"],
    ],
    ["text between two rules", "---\n# A\nIt MUST a.\n\n---\nIt MAY b.", ["It MUST a.", "It MAY b."]],
    ["tildes that strike nothing", "Use ~~~ here. It MUST a. And ~~ there.", ["It MUST a."]],
    ["an admonition", '!!! note "A"\n\n    It MUST a.\n\n        It MUST go.', ["It MUST a."]],
    ["alerts", "> [!NOTE]\n> It MUST a.\n\n:::tip\nIt MAY b\n:::", ["It MUST a.", "It MAY b"]],
    ["an MDX component", "<Tabs>\n  <Tab>\n\n    It MUST a.\n\n  </Tab>\n</Tabs>", ["It MUST a."]],
    ["a note's mark", "It MUST a.[^1] It MAY b.<sup>2</sup> It MAY c.", ["It MUST a.[^1]", "It MAY b.^2", "It MAY c."]],
    ["short code at a stop", "It MUST send `a`. `b` MUST be 0.", ["It MUST send a.", "b MUST be 0."]],
    ["a placeholder", "It MUST be <b>Bearer</b> <token>.", ["It MUST be Bearer <token>."]],
    ["any link", "It MUST [go](data:,a) to <http://a/%41>.", ["It MUST go to http://a/%41."]],
    ["a power", "It MUST be 2<sup>31</sup>.", ["It MUST be 2^31."]],
    ["a list with no colon", "It MUST NOT\n\n- a\n- b", ["It MUST NOT • a • b"]],
    ["items after one with a keyword", "It MUST:\n- a, which MAY:\n  - b\n- c", ["It MUST: • c", "a, which MAY: • b"]],
    ["more cells than the head has", "| a |\n|--|\n| b | It MUST c. |", ["b | It MUST c."]],
    ["deep nesting", `${"> ".repeat(150)}It MUST a.`, ["It MUST a."]],
  ])("reads %s", (_, text, expected) => expect(textsIn(readMarkdown, text)).toEqual(expected));

  test("a requirement has its strongest level, its line and its section", () => {
    const text = "---\na: 1\n---\nWhat MUST be\n===\n\nPlain.\nIt MAY a, but\nSHALL NOT b. That is NOT\nRECOMMENDED.";
    expect(find(readMarkdown, text).requirements).toMatchObject([
      { level: "must", section: "What MUST be", place: { line: 8 } },
      { level: "should", section: "What MUST be", place: { line: 9 } },
    ]);
  });

  test("an id survives changes elsewhere, and not one to its own words", () => {
    const idsIn = (text) => find(readMarkdown, text).requirements.map(({ id }) => id);
    const [id] = idsIn("## 2. Keys\n\nIt MUST be new.");
    expect(id).toMatch(/^keys~[\da-f]{6}$/);
    expect(idsIn("# New\n\nIt MUST be new.\n\n## 3.1 Keys\n\nIt MAY go. It **MUST**\nbe new.")[2]).toBe(id);
    expect(idsIn("## 2. Keys\n\nIt MUST be old.")).not.toContain(id);
    const twice = (between) =>
      idsIn(["# A", "# B"].map((top) => `${top}\n## Keys\n${between}It MUST be new.`).join("\n"));
    expect(twice("More words.\n\n")).toEqual(twice(""));
  });

  test.each([
    ["headings", (name) => `# ${name}\n## Request\nIt MUST be set.\n`],
    ["items", (name) => `- ${name} is a field. It MUST be set.\n`],
    ["rows", (name) => `| a | b |\n|--|--|\n| ${name} | A field. It MUST be set. |\n\n`],
  ])("a sentence that is repeated in %s never takes another's id", (_, part) => {
    const idsIn = (...names) => find(readMarkdown, names.map(part).join("")).requirements.map(({ id }) => id);
    const [one, two] = idsIn("one", "two");
    expect(idsIn("added", "two", "one").slice(1)).toEqual([two, one]);
    expect(idsIn("added", "one")[0]).not.toBe(idsIn("one")[0]);
    expect(new Set(idsIn("one", "one", "one")).size).toBe(3);
  });

  test("a line's end counts inside code and links", () => {
    const { requirements } = find(readMarkdown, "A `b\nc` [d](\ne). It MUST a.\nIt MAY b.");
    expect(requirements.map(({ place }) => place.line)).toEqual([3, 4]);
  });

  test.each(["```", "<!--", "<pre>"])("%s that is never closed does not hide what follows", (mark) => {
    expect(() => find(readMarkdown, `It MAY a.\n\n${mark}\nx\n\nIt MUST b.`)).toThrow("never closed");
    expect(textsIn(readMarkdown, `It MAY a.\n\n${mark}\nx`)).toEqual(["It MAY a."]);
  });
});

describe("an RFC's text", () => {
  test.each([
    ["a sentence across pages", `   A peer MUST${PAGE_END}   NOT send it.`, ["A peer MUST NOT send it."]],
    ["a caption at a page's end", `      Figure 1: A Frame${PAGE_END}   It MUST stop.`, ["It MUST stop."]],
    ["a word cut at its hyphen", "   It MUST be ack-\n   eliciting.", ["It MUST be ack-eliciting."]],
    [
      "a number that starts a line",
      "   It MUST be as in Section\n   5.  It MAY go.",
      ["It MUST be as in Section 5.", "It MAY go."],
    ],
    ["items", "   Then:\n   o  It MUST a\n      and b\n   o  It MAY c", ["It MUST a and b", "It MAY c"]],
    ["an aside", "      |  Note: it MUST\n      |  stop.", ["Note: it MUST stop."]],
    ["ABNF", '   size = 1*DIGIT  ; MUST be small\n   unit = "px"', []],
    ["ASN.1", "   Pair ::= SEQUENCE {\n      left INTEGER OPTIONAL,\n      right INTEGER }", []],
    ["marked code", "   <CODE BEGINS>\n\n   It MUST go.\n\n   <CODE ENDS>\n\n   It MAY stay.", ["It MAY stay."]],
    ["the contents", "Table of Contents\n\n   1.  REQUIRED Parts\n   2.  Others\n\n1.  REQUIRED Parts\n\n   None.", []],
    [
      "a table",
      "   +---+--------+\n   | n | use    |\n   +===+========+\n   | a | MUST   |\n   |   | be set |\n   | b | MAY    |\n   +---+--------+",
      ["a | MUST be set", "b | MAY"],
    ],
    [
      "text that is not indented",
      "It MUST a\n\n1. It MAY b.\n2. It SHOULD c.",
      ["It MUST a", "It MAY b.", "It SHOULD c."],
    ],
  ])("reads %s", (_, text, expected) => expect(textsIn(readPlainText, text)).toEqual(expected));
});

const word = fc.constantFrom("peer", "sends", "a", "frame", "e.g.,", "Section 4.2", "(twice)", "0x1f", "it", "TLS");
const keyword = fc.constantFrom("MUST", "MUST NOT", "SHOULD", "NOT RECOMMENDED", "MAY", "might");
const words = fc.array(word, { maxLength: 20 });
const sentence = fc.tuple(words, keyword, words).map(([a, key, b]) => `${["The", ...a, key, ...b, "now"].join(" ")}.`);
const paragraphs = fc.array(fc.array(sentence, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 4 });
const wrapped = (sentences) => sentences.join("  ").match(/\S.{0,67}(?= |$)/g);
const asking = (all) => all.flat().filter((each) => !each.includes("might"));
const SEEDED = { seed: 2119, numRuns: 150 };

test("an RFC's requirements do not depend on where its pages end", () => {
  fc.assert(
    fc.property(paragraphs, fc.integer({ min: 1, max: 9 }), (all, pageLength) => {
      const lines = all.flatMap((each) => [...wrapped(each).map((line) => `   ${line}`), ""]);
      const paged = lines.map((line, at) => (at % pageLength === 0 ? line + PAGE_END : `${line}\n`)).join("");
      expect(textsIn(readPlainText, `1.  Rules\n\n${paged}`)).toEqual(asking(all));
    }),
    SEEDED,
  );
});

test("Markdown's requirements do not depend on emphasis, or on what holds a paragraph", () => {
  const holder = fc.constantFrom(["", ""], ["> ", "> "], ["- ", "  "], ["> 1. ", ">    "]);
  fc.assert(
    fc.property(paragraphs, holder, fc.constantFrom("", "*", "__", "`"), (all, [first, rest], mark) => {
      const text = all.map((each) => first + wrapped(each).join(`\n${rest}`)).join("\n\n");
      expect(textsIn(readMarkdown, text.replace(/MUST|MAY/g, `${mark}$&${mark}`))).toEqual(asking(all));
    }),
    SEEDED,
  );
});

test("in any text, each mark lies on its requirement's words, and each line is in the file", () => {
  const piece = fc.constantFrom(
    ..."MUST|MAY|a|. |:|\n|\n\n|   |- |# |a`|~~a|<tr>|<!-- a -->|\f|+--+|1. |。|---|{|\u00a0".split("|"),
    "|",
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 40, size: "max" }),
      fc.constantFrom(readMarkdown, readPlainText),
      (pieces, read) => {
        const text = pieces.join("");
        const { requirements, blocks } = find(read, text);
        const marks = blocks.flatMap((block) =>
          block.marks.map(([start, end, id]) => [id, block.text.slice(start, end)]),
        );
        for (const { id, text: own, place } of requirements) {
          const marked = marks.flatMap(([other, part]) => (other === id ? part : [])).join(" • ");
          expect(own === marked || own.endsWith(` | ${marked}`), own).toBe(true);
          expect(text.split("\n")[place.line - 1].trim()).not.toBe("");
        }
      },
    ),
    { ...SEEDED, numRuns: 1000 },
  );
});
