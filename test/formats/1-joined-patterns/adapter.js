import { serve } from "invigil/adapter";

serve({ name: "echo", kinds: { echo: (input) => input } });
