type TextNormalizer = (text: string) => string;

const WHITE_SPACE = /\p{White_Space}/u;

/** JavaScript's own `trim` also removes a byte-order mark, which would hide one in an answer. */
function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (WHITE_SPACE.test(text.charAt(start))) start++;
  while (end > start && WHITE_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** The normalizers that map text to text, each loaded when a suite names it. Text formats and modules are the others. */
export const TEXT_NORMALIZERS: ReadonlyMap<string, () => Promise<TextNormalizer>> = new Map<
  string,
  () => Promise<TextNormalizer>
>([
  ["line-ends", async () => (text) => text.replace(/\r\n?/g, "\n")],
  ["trim", async () => trim],
  ["lower-case", async () => (text) => text.toLowerCase()],
  ["html", async () => (await import("./html.ts")).normalizeHtml],
]);
