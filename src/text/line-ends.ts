/** A file's text with LF for its line ends, if they are all CRLF or all CR. Any other CR may be meant, and stays. */
export function withLfLineEnds(text: string): string {
  if (!text.includes("\n")) return text.replaceAll("\r", "\n");
  return /(?<!\r)\n/.test(text) ? text : text.replaceAll("\r\n", "\n");
}
