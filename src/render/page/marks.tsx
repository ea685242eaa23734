import type { JSX } from "preact";
import type { Mark } from "./data.ts";

export const MEANINGS: Readonly<Record<Mark, string>> = {
  pass: "a right answer",
  fail: "a wrong answer or none, and no gap for it",
  advisory: "a wrong answer below must, or one that is only tolerated",
  gap: "fails under a known gap",
  stale: "passes, but a gap still lists it",
  unclaimed: "requires a feature that is not claimed",
  disabled: "turned off by the suite",
  "not-run": "never asked, because the runner gave up",
  absent: "not in this report",
};

export const wordFor = (mark: Mark): string => mark.replace("-", " ");

const CROSS = "m4 4 8 8m0-8-8 8";
const RING = "M8 2.5a5.5 5.5 0 0 0 0 11 5.5 5.5 0 0 0 0-11";

/** Each icon's path in a 16 by 16 box, and the width of its stroke. */
const SHAPES = {
  pass: ["m3 8.6 3.3 3.2L13 4.6", 2],
  fail: [CROSS, 2.3],
  advisory: ["M8 2.2 13.8 8 8 13.8 2.2 8z", 1.7],
  gap: ["M8 2.6 14 13H2z", 1.7],
  stale: ["M8 3v6m0 4v.01", 2.4],
  unclaimed: [RING, 1.6],
  disabled: [`${RING}M4.3 11.7l7.4-7.4`, 1.6],
  "not-run": ["M3 8h.01M8 8h.01M13 8h.01", 2.6],
  absent: ["M5 8h6", 1.6],
  chevron: ["m6 3.5 4.5 4.5L6 12.5", 1.7],
  close: [CROSS, 1.7],
  search: ["M7 2.5a4.5 4.5 0 0 0 0 9 4.5 4.5 0 0 0 0-9m3.5 8 3.3 3.3", 1.6],
  theme: [`${RING}v11M9.5 3v10M11 4v8m1.5-6.5v5`, 1.6],
} as const satisfies Record<Mark, unknown> & Record<string, readonly [string, number]>;

/** Each mark has a shape as well as a colour. The icon is hidden from screen readers, so put a label beside it. */
export const Icon = ({ of }: { of: keyof typeof SHAPES }): JSX.Element => (
  <svg class={`icon ${of}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={SHAPES[of][0]} stroke-width={SHAPES[of][1]} />
  </svg>
);

const BAR = ["pass", "stale", "advisory", "gap", "unclaimed", "fail"] as const;

/** A bar of the verdicts' proportions. It is decorative: the same figures appear next to it. */
export function Bar({ counts }: { counts: Readonly<Partial<Record<(typeof BAR)[number], number>>> }): JSX.Element {
  return (
    <span class="bar" aria-hidden="true">
      {BAR.filter((mark) => counts[mark]).map((mark) => (
        <span key={mark} class={mark} style={{ flexGrow: counts[mark] }} />
      ))}
    </span>
  );
}
