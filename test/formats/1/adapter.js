import { Refusal, serve } from "invigil/adapter";

const refuse = () => {
  throw new Refusal(process.env.REFUSAL);
};

serve({ name: "echo", features: [], kinds: { echo: (input) => input, refuse } });
