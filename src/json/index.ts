// Digests are left out: they need Node.js, and the page bundles this file.

export type { Box, Point } from "./box-tree.ts";
export * from "./chunks.ts";
export * from "./compare.ts";
export * from "./edit.ts";
export * from "./native.ts";
export * from "./numbers.ts";
export * from "./pairing.ts";
export * from "./parse.ts";
export * from "./pointer.ts";
export * from "./pointer-patterns.ts";
export * from "./print.ts";
export * from "./value.ts";
