// npx tsx bench/planted-bugs.ts [SEEDS]
// Prints how soon compare finds each planted bug, with the seeds 1 to SEEDS (5). The counts do not depend on the machine.
// The bugs were written before the generator of variations, and their suite has no input schema.
import { grouped } from "../src/text/visible.ts";
import { BUGS } from "../test/e2e/explore/planted/bugs.ts";
import { type Hunt, hunt } from "../test/e2e/explore/planted/hunt.ts";

const seeds = Array.from({ length: Number(process.argv[2] ?? 5) }, (_, at) => String(at + 1));

console.log(
  "| planted bug | seeds that find it | variations: median | most | most tokens | most causes | first seed's minimal input |",
);
console.log("|---|--:|--:|--:|--:|--:|---|");
for (const bug of Object.keys(BUGS)) {
  const searches: Hunt[] = [];
  for (const seed of seeds) searches.push(await hunt(bug, seed));
  if (!searches.every(({ suiteMissesIt }) => suiteMissesIt)) throw new Error(`the suite itself finds "${bug}"`);
  const finds = searches.flatMap(({ found }) => found ?? []);
  const afters = finds.map(({ after }) => after).sort((a, b) => a - b);
  const figures = [
    afters[afters.length >> 1] ?? 0,
    afters.at(-1) ?? 0,
    Math.max(0, ...finds.map(({ tokens }) => tokens)),
    Math.max(...searches.map(({ causes }) => causes)),
  ];
  const minimal = finds[0]?.minimal.replace(
    /\p{M}/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  console.log(
    `| ${[bug, `${finds.length}/${seeds.length}`, ...figures.map(grouped), `\`${minimal ?? ""}\``].join(" | ")} |`,
  );
}
