// The import rules of docs/architecture.md. For each part: what it may import, and what it may take types from.
const BELOW_RUN = ["json", "subject", "judge", "report", "documents", "suite", "config"];
const PARTS = {
  json: { code: [] },
  subject: { code: ["json"] },
  judge: { code: ["json"], types: ["subject"] },
  report: { code: ["json", "judge"], types: ["subject"] },
  render: { code: ["json", "judge", "report"], types: ["subject"] },
  documents: { code: ["json"] },
  suite: { code: ["json", "documents", "judge/case.ts"], types: ["subject", "judge", "report"] },
  config: { code: ["json", "documents"], types: ["judge"] },
  adapter: { code: ["json"] },
  "run.ts": { code: BELOW_RUN },
  explore: { code: [...BELOW_RUN, "run.ts"] },
  doctor: { code: ["json", "subject"] },
  scaffold: { code: ["json", "documents"] },
  "check.ts": { code: [...BELOW_RUN, "adapter", "render"] },
  "library.ts": { code: [...BELOW_RUN, "run.ts", "check.ts"] },
  "index.ts": { code: [...BELOW_RUN, "library.ts"] },
  presets: { code: ["index.ts"] },
};

const anyOf = (parts) => `^src/(${parts.map((part) => part.replace(".", "\\.")).join("|")})(/|$)`;

module.exports = {
  forbidden: [
    ...Object.entries(PARTS).flatMap(([part, { code, types = [] }]) => [
      {
        name: `${part}-imports`,
        severity: "error",
        from: { path: anyOf([part]) },
        to: { path: "^src/", pathNot: anyOf([part, ...code, ...types]) },
      },
      {
        name: `${part}-takes-types-only`,
        severity: "error",
        from: { path: anyOf([part]) },
        to: { path: "^src/", pathNot: anyOf([part, ...code]), dependencyTypesNot: ["type-only"] },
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
      from: { path: "^src/(judge|report)/" },
      to: { dependencyTypes: ["core"] },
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
      to: { path: "^src/(?!json/)" },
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
