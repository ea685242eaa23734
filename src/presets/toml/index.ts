import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { defineSuite, InvigilError, type SuiteDefinition } from "../../index.ts";
import { taggedMismatch } from "./tagged.ts";

const VERSIONS = ["1.0.0", "1.1.0"];

export default function toml(variant = "1.0.0"): SuiteDefinition {
  const version = VERSIONS.find((known) => known === variant || known === `${variant}.0`);
  if (version === undefined) {
    const hint = `Its variants are ${VERSIONS.join(", ")}.`;
    throw new InvigilError(`the preset toml has no variant "${variant}"`, { hint });
  }
  const list = `tests/files-toml-${version}`;
  return defineSuite({
    name: `toml@${version}`,
    description: "The root is a checkout of toml-lang/toml-test.",
    kind: "decode",
    stdout: "json",
    inputSchemas: { decode: { type: "string" } },

    async *cases(root, context) {
      const shown = (path: string): string => relative(".", join(root, path));
      if (!existsSync(join(root, list))) {
        const hint = "--root names a checkout of toml-lang/toml-test: the folder that holds tests/.";
        throw new InvigilError(`there is no ${list} under ${root}`, { place: { file: `toml@${version}` }, hint });
      }
      const lines = new TextDecoder().decode(context.bytes(list)).split("\n");
      for (const [at, line] of lines.entries()) {
        const path = line.trim();
        if (path === "" || path.endsWith(".json")) continue;
        const [, id, outcome] = /^((valid|invalid)(?:\/[^./\\][^/\\]*)+)\.toml$/.exec(path) ?? [];
        if (id === undefined || outcome === undefined) {
          const place = { file: shown(list), line: at + 1 };
          throw new InvigilError(`${JSON.stringify(path)} is not a .toml file under valid/ or invalid/`, { place });
        }
        const bytes = Buffer.from(context.bytes(`tests/${path}`));
        yield {
          id,
          tags: [outcome],
          input: isUtf8(bytes) ? bytes.toString() : bytes,
          expect: outcome === "valid" ? { value: (await context.read(`tests/${id}.json`)).value } : { error: true },
          place: () => ({ file: shown(`tests/${path}`), line: 1, column: 1 }),
        };
      }
    },

    judge({ expect }, [answer], byOracle) {
      if (expect?.value === undefined || answer?.type !== "value") return byOracle();
      return taggedMismatch(expect.value, answer.value) ?? true;
    },
  });
}
