import { isUtf8 } from "node:buffer";
import { defineSuite, InvigilError, type SuiteDefinition } from "../../index.ts";
import { encoderSuite } from "./encoder.ts";
import { findTestFiles } from "./files.ts";
import { taggedMismatch } from "./tagged.ts";

const VERSIONS = ["1.0.0", "1.1.0"];

export default function toml(variant = "1.0.0"): SuiteDefinition {
  const wanted = variant === "encoder" ? "1.0.0" : variant.replace(/-encoder$/, "");
  const version = VERSIONS.find((known) => known === wanted || known === `${wanted}.0`);
  if (version === undefined) {
    const hint = `Its variants are ${[...VERSIONS, ...VERSIONS.map((each) => `${each}-encoder`)].join(", ")}.`;
    throw new InvigilError(`the preset toml has no variant "${variant}"`, { hint });
  }
  return {
    description: 'The root is a checkout of toml-lang/toml-test, or a folder made by "toml-test copy".',
    ...(wanted === variant ? decoderSuite(version) : encoderSuite(version)),
  };
}

function decoderSuite(version: string): SuiteDefinition {
  return defineSuite({
    name: `toml@${version}`,
    kind: "decode",
    stdout: "json",
    inputSchemas: { decode: { type: "string" } },

    async *cases(root, context) {
      for (const { id, outcome, stem, place } of await findTestFiles(root, version, context)) {
        const bytes = Buffer.from(context.bytes(`${stem}.toml`));
        yield {
          id,
          tags: [outcome],
          input: isUtf8(bytes) ? bytes.toString() : bytes,
          expect: outcome === "valid" ? { value: (await context.read(`${stem}.json`)).value } : { error: true },
          place,
        };
      }
    },

    judge({ expect }, [answer], byOracle) {
      if (expect?.value === undefined || answer?.type !== "value") return byOracle();
      return taggedMismatch(expect.value, answer.value) ?? true;
    },
  });
}
