// The members of a captured input that are no arguments. They tell under what conditions the call is made.

/** The time at which a test had frozen the clock. */
export const NOW = "invigil.now";
/** The calls that had changed a setting of the library, and those that change it back. */
export const SETUP = "invigil.setup";
export const TEARDOWN = "invigil.teardown";
/**
 * A set in the result is its tag in Python too, each `$KIND` must be a kind, and a refusal to build one is not the call's
 * own. Older suites hold sets as lists, `$` in plain data and such refusals as oracles, so an input has to ask for this.
 */
export const STRICT = "invigil.strict";
