import { serve } from "invigil/adapter";
import { get } from "psl";
import { versionOf } from "../commonmark/version.js";

serve({ name: "psl", version: versionOf("psl"), kinds: { "registrable-domain": (host) => get(host) } });
