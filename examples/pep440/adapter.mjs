// npm's @renovatebot/pep440 as a subject. With PLANTED=1 in its environment it has a bug that no case of the suite shows.
import pep440 from "@renovatebot/pep440";
import { serve } from "invigil/adapter";

class Invalid extends Error {}

function checked(text) {
  if (pep440.clean(text) === null) throw new Invalid("not a version");
  return text.trim();
}

function normalize(text) {
  const version = pep440.clean(checked(text));
  return process.env.PLANTED ? version.replace(/\.dev0$/, "") : version;
}

function satisfies({ version, range }) {
  if (!pep440.validRange(range)) throw new Invalid("not a range");
  return pep440.satisfies(checked(version), range, { prereleases: true });
}

serve({
  name: "pep440",
  refuses: [Invalid],
  kinds: { normalize, order: ({ a, b }) => Math.sign(pep440.compare(checked(a), checked(b))), satisfies },
});
