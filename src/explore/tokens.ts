/** Words, runs of digits, and every other character by itself. */
export const tokensOf = (text: string): string[] => text.match(/[A-Za-z]+|\d+|[\s\S]/gu) ?? [];
