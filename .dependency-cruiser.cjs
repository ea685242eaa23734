// The import rules of docs/architecture.md. For each part: what it may import besides the base, and what it may take types from.
const BASE = [
  "errors.ts",
  "group-by.ts",
  "list.ts",
  "memory",
  "once.ts",
  "options.ts",
  "package.ts",
  "json",
  "text",
  "secrets",
];
const BELOW_RUN = ["subject", "judge", "report", "documents", "suite"];
const PARTS = {
  ...Object.fromEntries(BASE.map((part) => [part, { code: [] }])),
  adapter: { code: [] },
  documents: { code: [] },
  subject: { code: ["adapter", "mock/ports.ts"], types: ["judge/patterns/syntax.ts"] },
  judge: { code: ["subject/answer.ts"], types: ["subject"] },
  report: { code: ["judge", "documents"], types: ["subject"] },
  render: { code: ["judge", "report"], types: ["subject", "explore"] },
  suite: { code: ["documents", "judge", "subject/isolation.ts"], types: ["subject"] },
  mock: { code: ["judge/script.ts"] },
  run: { code: [...BELOW_RUN, "mock"] },
  explore: { code: [...BELOW_RUN, "run"] },
  presets: { code: ["index.ts"] },
  project: { code: [...BELOW_RUN, "run", "explore", "render", "presets"] },
  doctor: { code: ["subject"] },
  scaffold: { code: [] },
  "check.ts": { code: [...BELOW_RUN, "run", "render", "adapter"] },
  "library.ts": { code: [...BELOW_RUN, "run", "project", "check.ts"] },
  flowspec2: { code: ["library.ts", "presets"], types: ["adapter", "subject", "index.ts"] },
  "index.ts": { code: [...BELOW_RUN, "library.ts"] },
};

const anyOf = (parts) => `^src/(${parts.map((part) => part.replace(".", "\\.")).join("|")})(/|$)`;

module.exports = {
  forbidden: [
    ...Object.entries(PARTS).flatMap(([part, { code, types = [] }]) => [
      {
        name: `${part}-imports`,
        severity: "error",
        from: { path: anyOf([part]) },
        to: { path: "^src/", pathNot: anyOf([part, ...BASE, ...code, ...types]) },
      },
      {
        name: `${part}-takes-types-only`,
        severity: "error",
        from: { path: anyOf([part]) },
        to: { path: "^src/", pathNot: anyOf([part, ...BASE, ...code]), dependencyTypesNot: ["type-only"] },
      },
    ]),
    {
      name: "every-part-has-a-rule",
      severity: "error",
      from: {},
      to: { path: "^src/", pathNot: anyOf([...Object.keys(PARTS), "cli"]) },
    },
    {
      name: "judge-is-pure",
      severity: "error",
      from: { path: "^src/(judge|report)/", pathNot: "^src/report/(read|diff-files)\\.ts$" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "transports-stay-behind-their-table",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/(subject|doctor)/" },
      to: { path: "^src/subject/transports/" },
    },
    {
      name: "kit-stands-alone",
      severity: "error",
      from: { path: "^src/" },
      to: { path: "^(participants|examples|test)/" },
    },
    {
      name: "participant-imports",
      severity: "error",
      from: { path: "^participants/" },
      to: { path: "^src/", pathNot: anyOf(BASE) },
    },
    {
      name: "no-cycle",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
