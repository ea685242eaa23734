import type { JSX } from "preact";
import type { Mark } from "./data.ts";

export const MEANINGS: Readonly<Record<Mark, string>> = {
  pass: "a right answer",
  fail: "a wrong answer or none, and no gap for it",
  gap: "fails under a known gap",
  stale: "passes, but a gap still lists it",
  unclaimed: "requires a feature that is not claimed",
  disabled: "turned off by the suite",
  "not-run": "never asked, because the runner gave up",
  absent: "not in this report",
};

export const wordFor = (mark: Mark): string => mark.replace("-", " ");

/** Each mark has a shape as well as a colour. The icon is hidden from screen readers, so put a label beside it. */
export const Icon = ({ of }: { of: Mark | "chevron" | "search" | "close" | "theme" }): JSX.Element => (
  <i class={`icon ${of}`} aria-hidden="true" />
);

const BAR = ["pass", "stale", "gap", "unclaimed", "fail"] as const;

/** A bar of the verdicts' proportions. It is decorative: the same figures appear next to it. */
export function Bar({ counts }: { counts: Readonly<Record<(typeof BAR)[number], number>> }): JSX.Element {
  return (
    <span class="bar" aria-hidden="true">
      {BAR.filter((mark) => counts[mark] > 0).map((mark) => (
        <span key={mark} class={mark} style={{ flexGrow: counts[mark] }} />
      ))}
    </span>
  );
}
