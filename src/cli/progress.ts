import type { ProgressDisplay } from "../project/project.ts";
import { grouped, visible } from "../text/visible.ts";

const BAR = 24;

/** A progress bar on a terminal. Elsewhere, a plain line every 10 s shows that a long run is alive. */
export function progressDisplay(title: string): ProgressDisplay {
  const { stderr } = process;
  const live = stderr.isTTY && process.env.TERM !== "dumb";
  const every = live ? 80 : 10_000;
  let shownAt = performance.now();
  const erase = live ? "\r\u001b[K" : "";
  return {
    update({ done, total, failing }) {
      const now = performance.now();
      if (now - shownAt < every) return;
      shownAt = now;
      const text = `${grouped(done)}/${grouped(total)}${failing > 0 ? `, ${grouped(failing)} failing` : ""}  ${visible(title)}`;
      const bar = "█".repeat(Math.floor((BAR * done) / total)).padEnd(BAR, "░");
      stderr.write(live ? erase + `${bar} ${text}`.slice(0, (stderr.columns || 80) - 1) : `${text}\n`);
    },
    clear: () => live && stderr.write(erase),
  };
}
