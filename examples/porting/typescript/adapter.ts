// The port as a subject. With DRAFT=1 in its environment it serves the first draft.
import { kindsOf, serve } from "invigil/adapter";
import * as draft from "./draft.ts";
import * as finished from "./wording.ts";

serve({ name: "typescript", kinds: kindsOf(process.env.DRAFT ? draft : finished), refuses: finished.WordingError });
