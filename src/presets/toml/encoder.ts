import {
  defineSuite,
  InvigilError,
  parsePointer,
  printJson,
  type SuiteDefinition,
  valueAt,
} from "../../suite/module-api.ts";
import { findTestFiles } from "./files.ts";
import type { Decoded } from "./parse.ts";
import { taggedMismatch } from "./tagged.ts";

/** The parser needs a kilobyte for each character, and this judge has no time limit. */
const MOST_EXTRA = 100_000;

/** Each valid case in reverse. As in toml-test, the encoder's text and the case's own are both parsed, and compared. */
export function encoderSuite(version: string): SuiteDefinition {
  // A judge cannot wait for an import, so the parser is loaded with the cases.
  let decode: (text: string) => Decoded;
  return defineSuite({
    name: `toml@${version}-encoder`,
    kind: "encode",
    stdout: "text",
    inputSchemas: { encode: { type: "object" } },

    async *cases(root, context) {
      const parser = await import("./parse.ts");
      decode = parser.decodeToml;
      for (const { id, outcome, stem, place } of await findTestFiles(root, version, context)) {
        if (outcome !== "valid") continue;
        const text = context.text(`${stem}.toml`);
        const { error } = decode(text);
        if (error !== undefined) throw new InvigilError(`not valid TOML: ${error}`, { place: place() });
        const input = (await context.read(`${stem}.json`)).value;
        yield { id: id.replace("valid", "encoder"), tags: ["encoder"], input, expect: { value: text }, place };
      }
    },

    judge({ expect }, [answer], byOracle) {
      if (typeof expect?.value !== "string" || answer?.type !== "value") return byOracle();
      if (typeof answer.value !== "string") return { message: "The value must be the text of a TOML document." };
      // toml-test trims an encoder's output.
      const text = answer.value.trimEnd();
      if (text.length > expect.value.length + MOST_EXTRA)
        return { message: "The text is far longer than the case's file, so it is not parsed." };
      const [expected, actual] = [decode(expect.value), decode(text)];
      if (actual.error !== undefined) return { message: `The text is not valid TOML: ${actual.error}` };
      const mismatch = taggedMismatch(expected.tagged, actual.tagged);
      if (mismatch === undefined) return true;
      // The pointer leads into the parsed document, and not into the answer, which is text.
      const { pointer = "" } = mismatch;
      const [wanted, found] = [expected, actual].map(({ tagged = null }) => {
        const part = valueAt(tagged, parsePointer(pointer) ?? []);
        return part === undefined ? "nothing" : printJson(part).replace(/^(.{200}).+/su, "$1…");
      });
      return { message: `Parsed, the text has ${found} at ${pointer}, where ${wanted} is expected.` };
    },
  });
}
