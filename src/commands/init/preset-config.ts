/** What `init --suite` knows of a preset. */
export interface Upstream {
  readonly git: string;
  /** The one that the preset's counts were measured at. */
  readonly commit: string;
  /** What an adapter's function takes and gives, by its kind. */
  readonly kinds: Readonly<Record<string, string>>;
  /** What a plain program does, where the suite needs no adapter. */
  readonly program?: string;
}

/** Funora's vectors were tested in a copy made from several commits, and flowspec2 has no single corpus, so neither is here. */
export const UPSTREAMS: Readonly<Record<string, Upstream>> = {
  commonmark: {
    git: "https://github.com/commonmark/commonmark-spec",
    commit: "9103e341a973013013bb1a80e13567007c5cef6f",
    kinds: { render: "takes Markdown, and gives HTML" },
    program: "reads Markdown on stdin and prints HTML",
  },
  jcs: {
    git: "https://github.com/cyberphone/json-canonicalization",
    commit: "19d51d7fe467d4706a3ff08adf8a748f29fc21e0",
    kinds: { canonicalize: "takes JSON text, and gives its canonical text" },
    program: "reads JSON on stdin and prints its canonical form, with no newline",
  },
  "json-patch": {
    git: "https://github.com/json-patch/json-patch-tests",
    commit: "2a928f9044aad35c74e2788d498bcf2c6b91adea",
    kinds: { apply: "takes {doc, patch}, and gives the patched document" },
  },
  "json-schema": {
    git: "https://github.com/json-schema-org/JSON-Schema-Test-Suite",
    commit: "44401e0c046704b476ec9d2e2fccdaee618f259d",
    kinds: { validate: "takes {dialect, schema, instance}, and gives true or false" },
  },
  jsonpath: {
    git: "https://github.com/jsonpath-standard/jsonpath-compliance-test-suite",
    commit: "7be7c1fc28057c91e8eefaf197060fba7ed43acd",
    kinds: {
      query: "takes {selector, document}, and gives a list of values",
      nodes: "(only for @paths) takes the same, and gives {values, paths}",
    },
  },
  toml: {
    git: "https://github.com/toml-lang/toml-test",
    commit: "d168c2a4f539a5219c804055af1600b8cf9ca6d7",
    kinds: {
      decode: 'takes text (bytes if it is not UTF-8), and gives tagged JSON: {"a": {"type": "integer", "value": "1"}}',
      encode: "(only for an encoder's variant) takes tagged JSON, and gives TOML text",
    },
    program: "is a toml-test decoder or, for an encoder's variant, an encoder",
  },
};

export const PLACEHOLDER = "YOUR-COMMAND";

/** The lines under `suites:` for a preset, which `suite` names with or without a variant. */
export const suiteEntry = (suite: string, { git, commit }: Upstream): string =>
  `  - suite: ${suite}\n    root:\n      git: ${git}\n      commit: ${commit}\n`;

/** The lines under `subjects:` for a subject whose command the user has yet to write. */
export function placeholderEntry({ program }: Upstream): string {
  const lines = program
    ? [`# A program that ${program}.`, `command: ${PLACEHOLDER}`, "# For an adapter, remove this.", "transport: exec"]
    : ["# An adapter: invigil init --lang LANGUAGE writes one.", `command: ${PLACEHOLDER}`];
  return `  mine:\n${lines.map((line) => `    ${line}\n`).join("")}`;
}

export const presetConfig = (suite: string, subject: string): string =>
  `format: invigil/config@1\nsuites:\n${suite}subjects:\n${subject}`;
