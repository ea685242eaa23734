// The adapter of examples/basecamp without `concurrency`.
import { serve } from "invigil/adapter";
import { handlers } from "../../examples/basecamp/operations.ts";

serve({ name: "serial", numbers: "native", kinds: handlers() });
