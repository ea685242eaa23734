import { serve } from "invigil/adapter";

const DURATION = /^P(?!$)(?:(\d+)D)?(?:T(?!$)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;

serve({
  name: "durations",
  refuses: [SyntaxError],
  kinds: {
    seconds(text) {
      const match = DURATION.exec(text);
      if (!match) throw new SyntaxError("not a duration");
      return [86400, 3600, 60, 1].reduce((sum, unit, at) => sum + unit * Number(match[at + 1] ?? 0), 0);
    },
  },
});
