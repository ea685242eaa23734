import type { Oracle } from "../../judge/oracle.ts";

export interface OracleChange {
  /** 0 is the case itself, or a conversation's opening. For `requests`, the oracles are their pattern under `matches`. */
  readonly turn: number | "requests";
  readonly old: Oracle | undefined;
  readonly oracle: Oracle;
}

/** Why a case's answers cannot become its oracles. */
export interface Obstacle {
  readonly why: string;
  readonly detail?: string | undefined;
}
