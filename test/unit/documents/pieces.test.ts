import fc from "fast-check";
import { expect, test } from "vitest";
import { placesIn } from "../../../src/documents/document.ts";
import { parse } from "../../../src/documents/formats/json.ts";
import { parseInPieces } from "../../../src/documents/pieces/json-object.ts";
import { placesOfParts } from "../../../src/documents/pieces/piece.ts";
import { parseJson, printJson } from "../../../src/json/index.ts";

const space = fc.constantFrom("", " ", "\n", "\r\n", "\r", " ".repeat(70), `/* ${"]".repeat(90)} */`, "// a, b\n");
const value = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }).map((each) => JSON.stringify(each, null, 1)),
  fc.constantFrom("1.5e+10", "-0", "1".repeat(80), JSON.stringify('a "long" string '.repeat(20)), '{"a":\n [1, 2]}'),
);
const spaced = fc.tuple(space, value, space).map((parts) => parts.join(""));
const texts = fc
  .tuple(space, spaced, fc.array(spaced), spaced, space)
  .map(([start, a, items, z, end]) => `${start}{"a":${a},\n"list":[${items}],"z":${z}}${end}`);
const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 });

function read(text, lengths, options) {
  function* chunks() {
    for (let at = 0, n = 0; at < text.length; n++) {
      const length = lengths[n % lengths.length];
      yield text.slice(at, at + length);
      at += length;
    }
  }
  const items = [];
  const document = parseInPieces("f", chunks(), { name: "list", onItem: (item) => items.push(item) }, options);
  return { document, items };
}

test("however a text is cut, its pieces have the values and places of the whole", () => {
  fc.assert(
    fc.property(texts, sizes, (text, lengths) => {
      const whole = parse("f", text, {});
      const { document, items } = read(text, lengths, { lenient: true });
      expect(printJson({ ...document.value, list: items.map((item) => item.value) })).toBe(printJson(whole.value));
      for (const path of [[], ["z"], ["z", "a", 1], ["list"], ["none"]])
        expect(document.at(path)).toEqual(whole.at(path));
      for (const [at, { piece }] of items.entries())
        for (const path of [[], ["a", 1]])
          expect(placesOfParts("f", piece)(path)).toEqual(whole.at(["list", at, ...path]));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a damaged text gives the error that it gives when read whole", () => {
  const outcome = (work, placeOf) => {
    try {
      work();
      return "fine";
    } catch (error) {
      return [error.message, placeOf(error)];
    }
  };
  const damage = fc.constantFrom("", '"', ",", "}", "]", "x", "\\", "/*", "cut");
  fc.assert(
    fc.property(texts, sizes, fc.nat(), damage, fc.boolean(), (sound, lengths, where, by, lenient) => {
      const at = where % sound.length;
      const text = sound.slice(0, at) + (by === "cut" ? "" : by + sound.slice(at + 1));
      expect(
        outcome(
          () => read(text, lengths, { lenient }),
          (error) => error.place,
        ),
      ).toEqual(
        outcome(
          () => parseJson(text, { lenient }),
          (error) => placesIn("f", text)(error.offset),
        ),
      );
    }),
    { seed: 1, numRuns: 600 },
  );
});

test("a second list of that name is refused, since one of the two would go unread", () => {
  expect(() => read('{"list":[1],"list":[2]}', [5], {})).toThrow('the member "list" is repeated');
});
