/** How strongly a spec asks for something, from the strongest down. */
export const LEVELS = ["must", "should", "may"] as const;
export type Level = (typeof LEVELS)[number];
