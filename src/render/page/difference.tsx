// biome-ignore-all lint/a11y/noNoninteractiveTabindex: a block that scrolls must be within reach of the keyboard

import type { JSX } from "preact";

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type DiffLine, type FoldedLine, foldUnchanged, lineDiff } from "../../text/line-diff.ts";
import { counted, grouped } from "../../text/visible.ts";
import { foldSpans } from "../../text/word-diff.ts";
import type { Compared } from "./compared.ts";
import { type Drawing, drawn, Empty } from "./value.tsx";

const CONTEXT_LINES = 3;
const INITIAL_LINES = 200;
const MORE_LINES = 1000;
/** For a long line: the characters around a difference, those from the first difference on, and those of a click. */
const CONTEXT_CHARACTERS = 48;
const INITIAL_CHARACTERS = 300;
const MORE_CHARACTERS = 30_000;
const SIGNS = { both: " ", expected: "−", got: "+" } as const;

interface Look extends Drawing {
  readonly isHex: boolean;
}

/** Two texts, with what differs marked. What is the same, or lies far past the first difference, is folded. */
export function DifferenceView({ compared, isChoice }: { compared: Compared; isChoice: boolean }): JSX.Element {
  const { form, expected, got, isWhole } = compared;
  const [lines, ascii] = useMemo(() => {
    const folded = foldUnchanged(lineDiff(expected, got).lines, CONTEXT_LINES, CONTEXT_LINES);
    return [folded, expected.normalize("NFKC") === got.normalize("NFKC")] as const;
  }, [expected, got]);
  const empty = (side: "expected" | "got"): JSX.Element => (
    <span class={`line ${side}`} data-sign={SIGNS[side]}>
      <Empty />
    </span>
  );
  return (
    <figure class="block difference">
      <figcaption>
        {isWhole ? "Difference" : "Difference in that part"} {form === "hex" && <small>bytes, in hex</small>}{" "}
        <small class="expected">− {isChoice ? "the closest choice" : "expected"}</small>{" "}
        <small class="got">+ got</small>
      </figcaption>
      <pre tabIndex={0}>
        {expected === "" && empty("expected")}
        {got === "" && empty("got")}
        <Lines lines={lines} initial={INITIAL_LINES} look={{ raw: form === "text", ascii, isHex: form === "hex" }} />
      </pre>
    </figure>
  );
}

const lineCount = (lines: readonly FoldedLine[]): number =>
  lines.reduce((sum, line) => sum + (Array.isArray(line) ? line.length : 1), 0);

/** The first lines, and a button for more, which hands the focus to the first line that it reveals. */
function Lines({ lines, initial, look }: { lines: readonly FoldedLine[]; initial: number; look: Look }): JSX.Element {
  const [shown, setShown] = useState(initial);
  const revealed = shown === initial ? -1 : lines.findIndex((line, at) => at >= shown - MORE_LINES && "side" in line);
  const [next, left] = [lineCount(lines.slice(shown, shown + MORE_LINES)), lineCount(lines.slice(shown))];
  return (
    <>
      {lines
        .slice(0, shown)
        .map((line, at) =>
          Array.isArray(line) ? (
            <Lines key={at} lines={line} initial={0} look={look} />
          ) : (
            <Line key={at} line={line} look={look} takesFocus={at === revealed} />
          ),
        )}
      {left > 0 && (
        <button key="more" type="button" onClick={() => setShown(shown + MORE_LINES)}>
          Show {counted(next, "more line")}
          {left > next && ` of ${grouped(left)}`}
        </button>
      )}
    </>
  );
}

function Line({ line, look, takesFocus }: { line: DiffLine; look: Look; takesFocus: boolean }): JSX.Element {
  const [more, setMore] = useState(0);
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (takesFocus || more > 0) element.current?.focus({ preventScroll: true });
  }, [takesFocus, more]);
  const parts = foldSpans(line.spans(), CONTEXT_CHARACTERS + more, INITIAL_CHARACTERS + more);
  const sizeOf = (length: number): string =>
    look.isHex ? counted(Math.round(length / 3), "more byte") : counted(length, "more character");
  return (
    <span ref={element} class={`line ${line.side}`} data-sign={SIGNS[line.side]} tabIndex={-1}>
      {parts.map((part, at) =>
        typeof part === "number" ? (
          <button key={at} type="button" onClick={() => setMore(more * 8 || MORE_CHARACTERS)}>
            … {sizeOf(part)} …
          </button>
        ) : part.differs ? (
          <mark key={at}>{drawn(part.text, look)}</mark>
        ) : (
          drawn(part.text, { ...look, continues: at < parts.length - 1 })
        ),
      )}
    </span>
  );
}
