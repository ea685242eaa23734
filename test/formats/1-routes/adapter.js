import { serve } from "invigil/adapter";

async function get(paths, { url }) {
  const bodies = [];
  for (const path of paths) bodies.push(await (await fetch(url + path)).text());
  return bodies;
}

serve({ name: "client", kinds: { get } });
