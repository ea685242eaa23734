import { Refusal, serve } from "invigil/adapter";

async function get(url) {
  for (;;) {
    try {
      const reply = await fetch(url);
      const value = await reply.json();
      if (reply.ok) return value;
      throw new Refusal("Status", "", { status: reply.status });
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
  }
}

serve({ name: "stored", kinds: { get } });
