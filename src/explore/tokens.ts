/** Words, runs of digits, and every other character by itself. */
export const tokensOf = (text: string): string[] => text.match(/[A-Za-z]+|\d+|[\s\S]/gu) ?? [];

/** Each with its line break. */
export const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
