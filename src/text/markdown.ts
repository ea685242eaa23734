import { clipped, visible } from "./visible.ts";

const longestRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

/** Someone else's text as inline code, where it can be no markup, link or mention. It may stand in a table. */
export function code(raw: string, length = 300): string {
  const text = visible(clipped(raw, length));
  // Parsers disagree on a pipe in a table's code span, and none takes an entity for one.
  if (text.includes("|") || text.trim() === "")
    return `<code>${text.replace(/[!-/:-@[-`{-~]/g, (character) => `&#${character.charCodeAt(0)};`)}</code>`;
  const ticks = "`".repeat(longestRun(text) + 1);
  const pad = /^[ `]|[ `]$/.test(text) ? " " : "";
  return ticks + pad + text + pad + ticks;
}

/** Lines, each of them visible already, in a fence that none of them can close. */
export function fenced(lines: readonly string[]): string {
  const fence = "`".repeat(Math.max(3, longestRun(lines.join("\n")) + 1));
  return [`${fence}text`, ...lines, fence].join("\n");
}

/** The first `left` columns are aligned left, and the rest right. */
export function table(head: readonly string[], rows: readonly (readonly string[])[], left: number): string {
  const rule = head.map((_, at) => (at < left ? "---" : "--:"));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** `summary` is our own text. */
export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** Blocks, as many as a reader takes whole: GitHub drops a summary or a comment that is too long. */
export function within(mostBytes: number, blocks: readonly string[]): string {
  let bytes = 0;
  const kept = blocks.filter((block, at) => {
    bytes += Buffer.byteLength(block) + 2;
    return at === 0 || bytes <= mostBytes;
  });
  return `${[...kept, ...(kept.length < blocks.length ? ["The rest is left out for length."] : [])].join("\n\n")}\n`;
}
