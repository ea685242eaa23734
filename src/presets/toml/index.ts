import { isUtf8 } from "node:buffer";
import { defineSuite, InvigilError, type SuiteDefinition } from "../../suite/module-api.ts";
import { encoderSuite } from "./encoder.ts";
import { findTestFiles } from "./files.ts";
import { taggedMismatch, withIntegersAsFloats } from "./tagged.ts";

const VERSIONS = ["1.0.0", "1.1.0"];

export default function toml(variant = "1.0.0"): SuiteDefinition {
  const [, wanted, mode] =
    /^(.*?)(?:-(encoder|int-as-float))?$/s.exec(variant === "encoder" ? "1.0.0-encoder" : variant) ?? [];
  const version = VERSIONS.find((known) => known === wanted || known === `${wanted}.0`);
  if (version === undefined) {
    const variants = ["", "-int-as-float", "-encoder"].flatMap((suffix) => VERSIONS.map((each) => each + suffix));
    throw new InvigilError(`the preset toml has no variant "${variant}"`, {
      hint: `Its variants are ${variants.join(", ")}.`,
    });
  }
  return {
    description: 'The root is a checkout of toml-lang/toml-test, or a folder made by "toml-test copy".',
    ...(mode === "encoder" ? encoderSuite(version) : decoderSuite(version, mode === "int-as-float")),
  };
}

function decoderSuite(version: string, intAsFloat: boolean): SuiteDefinition {
  return defineSuite({
    name: `toml@${version}${intAsFloat ? "-int-as-float" : ""}`,
    kind: "decode",
    stdout: "json",
    inputSchemas: { decode: { type: "string" } },

    async *cases(root, context) {
      for (const { id, outcome, stem, place } of await findTestFiles(root, version, context)) {
        const bytes = Buffer.from(context.bytes(`${stem}.toml`));
        const value = outcome === "valid" ? (await context.read(`${stem}.json`)).value : undefined;
        yield {
          id,
          tags: [outcome],
          input: isUtf8(bytes) ? bytes.toString() : bytes,
          expect: value === undefined ? { error: true } : { value: intAsFloat ? withIntegersAsFloats(value) : value },
          ...(intAsFloat && id === "valid/integer/long" && { disabled: "A double cannot hold these integers." }),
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
