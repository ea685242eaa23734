import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packageFile } from "../../package.ts";
import type { Suite } from "../../suite/suite.ts";
import { xml } from "../../text/xml.ts";
import type { Unrun, View } from "../view.ts";
import { contentOf } from "./content.ts";
import { coverageContentOf } from "./coverage-content.ts";
import { detailsId, INDEX_ID, type PageIndex } from "./data.ts";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#3b4fd8"/><path d="m4 8.5 2.8 2.7L12 5.3" fill="none" stroke="#fff" stroke-width="2"/></svg>`;

/** What the build makes of the files in this folder. */
const bundled = (name: string): string => readFileSync(packageFile(`dist/page/${name}`), "utf8").trim();

export interface PageOptions {
  readonly title?: string | undefined;
  readonly unrun?: readonly Unrun[];
  /** On a site, the name of each view's report and badge. */
  readonly stems?: readonly string[];
  /** The suite with whose requirements the page opens. It then needs no report. */
  readonly coverageOf?: Suite;
}

/** In JSON a `<` can only lie in a string, and without one no text can end its element. */
const dataBlock = (id: string, json: string): string =>
  `<script type="text/plain" id="${id}">${json.replaceAll("<", "\\u003c")}</script>`;

/** One file that loads nothing, and whose policy lets only its own script and style run. */
export function printPage(views: readonly View[], { title, unrun = [], stems, coverageOf }: PageOptions): string {
  const content = contentOf(views.map((view, at) => ({ ...view, stem: stems?.[at] })));
  const coverages =
    coverageOf && content.length === 0
      ? [coverageContentOf(coverageOf.name, [], coverageOf) ?? []].flat()
      : content.flatMap((suite) => coverageContentOf(suite.index.key, suite.views) ?? []);
  const index: PageIndex = {
    title,
    suites: content.map((suite) => suite.index),
    unrun,
    coverages: coverages.length > 0 ? coverages : undefined,
    view: coverageOf && "requirements",
  };
  const [script, style] = [bundled("main.js"), bundled("page.css")];
  const allowed = (source: string): string => `'sha256-${hash("sha256", source, "base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${allowed(script)}`,
    `style-src ${allowed(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  const names = [...new Set([...views.map(({ report }) => report.suite.name), ...unrun.map(({ suite }) => suite)])];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${xml(title ?? (coverageOf ? `Requirements: ${coverageOf.name}` : `Conformance: ${names.join(", ")}`))}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${style}</style>
</head>
<body>
<div id="page"></div>
<noscript>This conformance report needs JavaScript. It loads nothing from the network.</noscript>
${dataBlock(INDEX_ID, JSON.stringify(index))}
${content.map(({ details }, at) => dataBlock(detailsId(at), details)).join("\n")}
<!--
The script below includes these libraries.

${bundled("notices.txt")}
-->
<script>${script}</script>
</body>
</html>
`;
}
