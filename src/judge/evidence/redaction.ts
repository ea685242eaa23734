import { NO_SECRETS, type Secrets } from "../../secrets/secrets.ts";
import { type Scrubber, scrubber } from "./scrub.ts";

/** What must stay out of all that is stored of a run: its secrets, and the paths of its machine. */
export interface Redaction {
  readonly secrets: Secrets;
  readonly scrub: Scrubber;
  /** A saved value with fewer characters is stored as it is. */
  readonly shortestSaved?: number;
}

/** For an outcome that is only compared, and never stored. What differs in every attempt must still be masked. */
export const NO_REDACTION: Redaction = {
  secrets: NO_SECRETS,
  scrub: { ...scrubber([]), value: (text) => text, stderr: (text) => text },
  shortestSaved: 4,
};
