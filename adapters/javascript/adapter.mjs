// An Invigil adapter. `serve` speaks the protocol, and calls one of your functions for each request.
// `invigil serve FILE` runs this file as it is, and provides "invigil/adapter" with nothing to install.
import { Refusal, serve } from "invigil/adapter";

// ---- Your code. Throw a Refusal where your library rejects the input: any other error is a fault. ----

function slugify(text) {
  if (text.trim() === "") throw new Refusal("EmptyInput", "there is nothing to make a slug of");
  return text.trim().toLowerCase().replace(/\s+/g, "-");
}

// A number that a double would change comes as a JsonNumber. `state` lasts through a conversation's turns.
function count(step, { state }) {
  state.total = (state.total ?? 0n) + BigInt(String(step.start ?? step.add));
  return state.total;
}

serve({ name: "my-library", version: "0.1.0", kinds: { slugify, count } });
