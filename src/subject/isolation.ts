export const ISOLATIONS = ["serial", "process"] as const;
export type Isolation = (typeof ISOLATIONS)[number];
export const ISOLATION_HELP =
  "serial asks one case at a time in each process; process starts a fresh one for each case";
