import { clipped, visible } from "./visible.ts";

const longestRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

/** Untrusted text as inline code, so that it cannot become markup, a link or a mention. Safe in a table. */
export function code(raw: string, length = 300): string {
  const text = visible(clipped(raw, length));
  // Parsers disagree on a pipe in a table's code span, but none takes an HTML entity for a column break.
  if (text.includes("|") || text.trim() === "")
    return `<code>${text.replace(/[!-/:-@[-`{-~]/g, (character) => `&#${character.charCodeAt(0)};`)}</code>`;
  const ticks = "`".repeat(longestRun(text) + 1);
  const pad = /^[ `]|[ `]$/.test(text) ? " " : "";
  return ticks + pad + text + pad + ticks;
}

/** A code fence that none of the lines can close. The lines must already have been through `visible`. */
export function fenced(lines: readonly string[]): string {
  const fence = "`".repeat(Math.max(3, longestRun(lines.join("\n")) + 1));
  return [`${fence}text`, ...lines, fence].join("\n");
}

/** The first `left` columns are aligned left, and the rest right. */
export function table(head: readonly string[], rows: readonly (readonly string[])[], left: number): string {
  const rule = head.map((_, at) => (at < left ? "---" : "--:"));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A collapsed section. `summary` is not escaped, so it must be trusted text. */
export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** Joins as many whole blocks as fit in `maxBytes`: GitHub drops a summary or a comment that is too long. */
export function joinWithin(maxBytes: number, blocks: readonly string[]): string {
  let bytes = 0;
  const kept = blocks.filter((block, at) => {
    bytes += Buffer.byteLength(block) + 2;
    return at === 0 || bytes <= maxBytes;
  });
  return `${[...kept, ...(kept.length < blocks.length ? ["The rest is left out for length."] : [])].join("\n\n")}\n`;
}
