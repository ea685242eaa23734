// The members of a captured input that are no arguments. They tell under what conditions the call is made.

/** The time at which a test had frozen the clock. */
export const NOW = "invigil.now";
/** The calls that had changed a setting of the library, and those that change it back. */
export const SETUP = "invigil.setup";
export const TEARDOWN = "invigil.teardown";
/** Has Python give a set as its tag, as JavaScript always does. Suites from before the tags hold a set as a list. */
export const SETS = "invigil.sets";
