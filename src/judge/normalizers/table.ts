type TextNormalizer = (text: string) => string;

/** The normalizers that map text to text, each loaded when a suite names it. Text formats and modules are the others. */
export const TEXT_NORMALIZERS: ReadonlyMap<string, () => Promise<TextNormalizer>> = new Map<
  string,
  () => Promise<TextNormalizer>
>([
  ["line-ends", async () => (text) => text.replace(/\r\n?/g, "\n")],
  ["trim", async () => (text) => text.trim()],
  ["lower-case", async () => (text) => text.toLowerCase()],
  ["html", async () => (await import("./html.ts")).normalizeHtml],
]);
