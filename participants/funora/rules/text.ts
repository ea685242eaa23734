/** Text as Funora compares, prints and hashes it. */
export function normalised(text: string): string {
  // Encoding would turn it into U+FFFD, and two different texts would share their bytes.
  if (!text.isWellFormed()) throw new RangeError("the text holds a lone surrogate, which has no UTF-8 form");
  return text.normalize("NFC");
}
