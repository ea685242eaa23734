import fc from "fast-check";
import { expect, test } from "vitest";
import { Editor } from "../../../../src/documents/edit/editor.ts";

async function edited(name, text, edit) {
  const editor = await Editor.create(name, {}, {}, Buffer.from(text));
  editor.apply([edit]);
  return editor.bytes().toString();
}

const drop = (...path) => ({ type: "replace", path, items: [] });
const set = (...path) => ({ type: "set", path, value: 9 });

test.each([
  ["beside a dropped item", "l:\n  - a # 1\n  - b\n", drop("l", 0), "l:\n  # 1\n  - b\n"],
  ["after a bare dash", "l:\n  - # 1\n    a\n", { ...drop("l", 0), items: ["b"] }, "l:\n  # 1\n  - b\n"],
  ["on a block scalar, but not its text", "a: | # 1\n  # text\nb: 1\n", set("a"), "# 1\na: 9\nb: 1\n"],
  ["below a block scalar", "l:\n- |\n  x\n- k: 1 # 1\n  # 2\n", drop("l", 1), "l:\n- |\n  x\n# 1\n# 2\n"],
  ["after a text of two lines", 'l: ["a\n  b", [1, # 1\n  2]]\n', drop("l", 1), '# 1\nl: ["a\n  b"]\n'],
  ["in a file of lone CRs", "a: # 1\r  x\rb: 2\r", set("a"), "# 1\ra: 9\rb: 2\r"],
])("keeps a YAML comment %s", async (_, text, edit, after) => {
  expect(await edited("f.yaml", text, edit)).toBe(after);
});

test.each([
  ["beside a dropped item", '{"l": [\n  1, // 1\n  2\n]}\n', drop("l", 0), '{"l": [\n  // 1\n  2\n]}\n'],
  ["inside a member, but not a text", '{\n  "a": /* 1\n 2 */ "//"\n}\n', set("a"), '{\n  /* 1\n 2 */\n  "a": 9\n}\n'],
])("keeps a JSON comment %s", async (_, text, edit, after) => {
  expect(await edited("f.json", text, edit)).toBe(after);
});

const scalar = fc.constantFrom(1, "a", "b # c", "d // e");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("value"), { minLength: 1, maxLength: 3 }),
    fc.dictionary(fc.constantFrom("p", "q", "r"), tie("value"), { minKeys: 1, noNullPrototype: true }),
  ),
}));

/** Writes data with a comment at any place that allows one. `flip` decides each. */
function write(data, syntax, flip) {
  let count = 0;
  const note = () => `note-${count++}.`;
  const space = (indent) => {
    if (!flip()) return flip() ? `\n${indent}` : " ";
    if (syntax === "yaml") return ` # ${note()}\n${indent}`;
    return flip() ? ` // ${note()}\n${indent}` : ` /* ${note()}${flip() ? "\n" : ""} */ `;
  };
  const flow = (part, indent) => {
    if (typeof part !== "object") return JSON.stringify(part);
    const key = (name) => (Array.isArray(part) ? "" : `"${name}":${space(indent)}`);
    const entries = Object.entries(part).map(([name, item]) => space(indent) + key(name) + flow(item, indent));
    const inside = entries.map((entry) => entry + (flip() ? space(indent) : "")).join(",");
    return Array.isArray(part) ? `[${inside}]` : `{${inside}}`;
  };
  const end = () => (flip() ? ` # ${note()}\n` : "\n");
  const block = (part, indent) =>
    Object.entries(part)
      .map(([name, item]) => {
        const [inner, above] = [`${indent}  `, flip() ? `${indent}# ${note()}\n` : ""];
        const start = above + indent + (Array.isArray(part) ? "-" : `${name}:`);
        if (typeof item === "object" && flip()) return start + end() + block(item, inner);
        if (typeof item === "string" && flip()) return `${start} |-${end()}${inner}${item}\n`;
        return start + space(inner) + flow(item, inner) + end() + (flip() ? `${inner}# ${note()}\n` : "");
      })
      .join("");
  return syntax === "yaml" ? block(data, "") : `${flow(data, "  ")}\n`;
}

function editsOf(part, path = []) {
  if (typeof part !== "object") return [];
  return Object.entries(part).flatMap(([name, item]) => {
    const at = [...path, Array.isArray(part) ? Number(name) : name];
    // No command empties a list that is itself an item.
    const replacements = [[], ["x"], ["x", "y"]].slice(part.length === 1 && typeof path.at(-1) === "number" ? 1 : 0);
    const own = Array.isArray(part)
      ? replacements.map((items) => ({ type: "replace", path: at, items }))
      : [9, { z: 1 }].map((next) => ({ type: "set", path: at, value: next }));
    if (Array.isArray(item) && !Array.isArray(part)) own.push({ type: "append", path: at, items: ["x"] });
    return [...own, ...editsOf(item, at)];
  });
}

test("no edit loses or repeats a comment, wherever it stands", async () => {
  const syntaxes = fc.constantFrom("yaml", "json");
  const property = fc.asyncProperty(value, syntaxes, fc.infiniteStream(fc.boolean()), async (part, syntax, flips) => {
    const data = { top: [part, part], end: part };
    const text = write(data, syntax, () => flips.next().value);
    const notes = (each) => each.match(/note-\d+\./g)?.sort();
    for (const edit of editsOf(data).filter(() => flips.next().value)) {
      const context = `${JSON.stringify(edit)} in\n${text}`;
      const after = await edited(`f.${syntax}`, text, edit).catch(({ message }) =>
        expect.fail(`${message}: ${context}`),
      );
      expect(notes(after), context).toEqual(notes(text));
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 20 });
});
