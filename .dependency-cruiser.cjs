// The order of docs/architecture.md, from the bottom up. A part may run code only of the parts on earlier lines, so there is no
// circle. It may take types from any part but api/ and cli/.
const ORDER = [
  ["errors.ts", "group-by.ts", "once.ts", "package.ts"],
  ["list.ts"],
  ["json"],
  ["text"],
  ["secrets", "settings"],
  ["memory"],
  ["adapter", "files"],
  ["documents"],
  ["subject"],
  ["judge"],
  ["mock", "report", "suite"],
  ["gaps", "presets", "render", "select"],
  ["run"],
  ["explore", "project"],
  ["hook", "outputs"],
  ["commands"],
  ["api", "cli"],
];

const anyOf = (parts) => `^src/(${parts.map((part) => part.replace(".", "\\.")).join("|")})(/|$)`;
const runsCode = { dependencyTypesNot: ["type-only"] };
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...ORDER.flatMap((parts, line) =>
      parts.map((part) =>
        rule(
          `${part}-keeps-the-order`,
          { path: anyOf([part]) },
          { path: "^src/", pathNot: anyOf([part, ...ORDER.slice(0, line).flat()]), ...runsCode },
        ),
      ),
    ),
    rule("every-part-has-a-line", {}, { path: "^src/", pathNot: anyOf(ORDER.flat()) }),
    rule("nothing-imports-an-entry-point", { path: "^src/([^/]+)" }, { path: "^src/(api|cli)/", pathNot: "^src/$1/" }),
    rule("no-cycle", {}, { circular: true, viaOnly: runsCode }),
    rule(
      "judge-is-pure",
      { path: "^src/(judge|report)/", pathNot: "^src/report/read\\.ts$" },
      { dependencyTypes: ["core"] },
    ),
    rule(
      "transports-stay-behind-their-table",
      { path: "^src/", pathNot: "^src/(subject|commands/doctor)/" },
      { path: "^src/subject/transports/" },
    ),
    rule(
      "presets-use-the-public-api",
      { path: "^src/presets/" },
      { path: "^src/", pathNot: "^src/(presets/|suite/module-api|errors|json/|text/|group-by|once)" },
    ),
    rule("kit-stands-alone", { path: "^src/" }, { path: "^(participants|examples|test)/" }),
    rule(
      "participant-imports",
      { path: "^participants/" },
      { path: "^src/", pathNot: "^src/(errors|group-by|once|package|json/|text/)" },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
