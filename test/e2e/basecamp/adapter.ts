// Basecamp's TypeScript SDK as an Invigil subject.
import { VERSION } from "@37signals/basecamp";
import { serve } from "invigil/adapter";
import { handlers } from "./operations.ts";

// The SDK's ids are numbers, so it is given what JSON.parse would give it.
serve({ name: "typescript", version: VERSION, numbers: "native", concurrency: 64, kinds: handlers() });
