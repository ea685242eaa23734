// What an input costs is judged by its length. A measured time would give a seed other inputs on another day.

/** Up to this many characters, the work of asking is mostly the same for any input. */
export const CHEAP_LENGTH = 1000;

/** How many inputs of the `usual` length this one is worth. Many algorithms, such as a diff, take quadratic time. */
export const costOf = (length: number, usual: number): number => Math.max(1, (length / usual) ** 2);
