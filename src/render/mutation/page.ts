import { hash } from "node:crypto";
import type { MutantResult, Mutation } from "../../commands/mutate/mutate.ts";
import type { ParsedSource } from "../../commands/mutate/source.ts";
import { groupBy } from "../../group-by.ts";
import { xml } from "../../text/xml.ts";
import {
  bySource,
  changeLines,
  describeOutcome,
  describeResult,
  describeWork,
  holeLines,
  placeOf,
  scoreRows,
} from "./summary.ts";

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#dfe2e8, #2c333f); --muted: light-dark(#59616f, #9ba4b4) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; display: block; overflow-x: auto; overflow-wrap: normal }
th, td { padding: .3rem .8rem; border-bottom: 1px solid var(--line); text-align: right }
tr > :first-child { text-align: left }
code, dd, .line { font: 13px/1.6 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap }
article { border: 1px solid var(--line); border-left: 4px solid var(--ink); border-radius: 6px; margin: .6rem 0; padding: .5rem .8rem; background: Canvas }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; margin: .3rem 0 0; align-items: baseline }
dt { color: var(--muted) } dd { margin: 0 } .long { max-height: 12rem; overflow-y: auto; user-select: all } b { color: var(--ink) }
.line { display: flex; gap: 1rem } .line > span { color: var(--muted); flex: 0 0 3rem; text-align: right; user-select: none }
.line > b { margin-left: auto; flex: none; padding-right: .5rem }
summary { cursor: pointer } summary.line { background: var(--tint) } details article { margin-left: 4rem }
:target { outline: 2px solid var(--ink); scroll-margin-top: 30vh }
.hole { --ink: light-dark(#b4232b, #ff9492); --tint: light-dark(#fdebeb, #371b1e) }
.survived, .not-covered { --ink: light-dark(#845400, #f0c05a); --tint: light-dark(#fdf3d9, #312813) }
.killed { --ink: light-dark(#146c3c, #62d394); --tint: light-dark(#e6f6ec, #14291f) }
.invalid { --ink: var(--muted); --tint: transparent }
`;

/** A text of more characters scrolls, and one click selects it. */
const LONG = 200;

/** The worst first, each with what a line of source says of it. */
const MARKS = {
  hole: "hole",
  survived: "not distinguished",
  "not-covered": "not covered",
  killed: "killed",
  invalid: "invalid",
};

const markOf = ({ hole, score }: MutantResult): keyof typeof MARKS => (hole ? "hole" : score.status);

function card(result: MutantResult, title: string): string {
  const lines = [...changeLines(result.mutant), ...(result.hole ? holeLines(result.hole, Infinity) : [])];
  const list = lines
    .map(
      ([label, text]) =>
        `<dt>${xml(label)}</dt><dd${text.length > LONG ? ' class="long" tabindex="0"' : ""}>${xml(text)}</dd>`,
    )
    .join("");
  return `<article class="${markOf(result)}">${title} · ${result.mutant.operator}<dl>${list}</dl></article>`;
}

function listing({ name, text }: ParsedSource, results: readonly MutantResult[], at: number): string {
  const byLine = groupBy(results, ({ mutant }) => mutant.start.line);
  const lines = text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((code, index) => {
      const shown = `<span>${index + 1}</span><code>${xml(code.replaceAll("\t", "    "))}</code>`;
      const here = byLine.get(index + 1);
      if (here === undefined) return `<div class="line">${shown}</div>`;
      const [mark, word] = Object.entries(MARKS).find(([each]) => here.some((result) => markOf(result) === each)) ?? [];
      const cards = here.map((result) => card(result, `<b>${xml(describeResult(result))}</b>`)).join("");
      return `<details class="${mark}" id="f${at}-${index + 1}"><summary class="line">${shown}<b>${word}</b></summary>${cards}</details>`;
    });
  return `<h2 id="f${at}">${xml(name)}</h2>\n${lines.join("\n")}`;
}

/** One file with no script: the scores, the holes, and each source file with the mutants of each line. */
export function printMutationPage(mutation: Mutation): string {
  const files = [...bySource(mutation)];
  const [head = [], ...rows] = scoreRows(mutation).map((row) => row.map(xml));
  const cells = rows.map(([name, ...figures], at) => {
    const title = at < files.length ? `<a href="#f${at}">${name}</a>` : name;
    return `<tr><th scope="row">${title}</th>${figures.map((figure) => `<td>${figure}</td>`).join("")}</tr>`;
  });
  const holes = files.flatMap(([, results], at) =>
    results.flatMap((result) => {
      const { mutant, hole } = result;
      return hole ? card(result, `<a href="#f${at}-${mutant.start.line}">${xml(placeOf(mutant))}</a>`) : [];
    }),
  );
  const title = `Mutants: ${xml(mutation.suite)}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="invigil mutate">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${hash("sha256", STYLE, "base64")}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${title}</h1>
<p><strong>${xml(describeOutcome(mutation))}</strong></p>
<p>${xml(describeWork(mutation).join(" "))}</p>
<table>
<tr>${head.map((label) => `<th scope="col">${label}</th>`).join("")}</tr>
${cells.join("\n")}
</table>
${holes.length > 0 ? `<h2>Holes</h2>\n${holes.join("\n")}` : ""}
${files.map(([source, results], at) => listing(source, results, at)).join("\n")}
</main>
</body>
</html>
`;
}
