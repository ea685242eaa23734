// biome-ignore-all lint/a11y/noNoninteractiveTabindex: a block that scrolls must be within reach of the keyboard
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Json } from "../../json/value.ts";
import { type DiffLine, lineDiff, orderedLike } from "../../text/line-diff.ts";
import { counted } from "../../text/visible.ts";
import { drawn, textOf } from "./value.tsx";

const CONTEXT = 3;
const SIGNS = { both: " ", expected: "−", got: "+" } as const;

/** Two whole values, with what differs marked. Long stretches that are the same are folded. */
export function Difference({ expected, got }: { expected: Json; got: Json }): JSX.Element {
  const [whole, setWhole] = useState(false);
  const [lines, ascii] = useMemo(() => {
    const [left, right] = [textOf(expected), textOf(orderedLike(expected, got))];
    return [lineDiff(left, right), left.normalize("NFKC") === right.normalize("NFKC")] as const;
  }, [expected, got]);
  const drawing = { raw: typeof got === "string", ascii };
  return (
    <figure class="block difference">
      <figcaption>
        Difference <small class="expected">− expected</small> <small class="got">+ got</small>
      </figcaption>
      <pre tabIndex={0}>
        {(whole ? lines : folded(lines)).map((line, at) =>
          typeof line === "number" ? (
            <button key={at} type="button" onClick={() => setWhole(true)}>
              Show {counted(line, "more line")}
            </button>
          ) : (
            <span key={at} class={`line ${line.side}`} data-sign={SIGNS[line.side]}>
              {line.spans.map(({ text, differs }, each) =>
                differs ? (
                  <mark>{drawn(text, drawing)}</mark>
                ) : (
                  drawn(text, { ...drawing, goesOn: each < line.spans.length - 1 })
                ),
              )}
            </span>
          ),
        )}
      </pre>
    </figure>
  );
}

/** The lines near a change, and for each longer stretch between them its length. */
function folded(lines: readonly DiffLine[]): (DiffLine | number)[] {
  const kept: (DiffLine | number)[] = [];
  for (let at = 0; at < lines.length; ) {
    let end = at;
    while (lines[end]?.side === "both") end++;
    const [head, tail] = [at === 0 ? 0 : CONTEXT, end === lines.length ? 0 : CONTEXT];
    const hidden = end - at - head - tail;
    if (hidden > CONTEXT) kept.push(...lines.slice(at, at + head), hidden, ...lines.slice(end - tail, end));
    else kept.push(...lines.slice(at, end));
    if (end < lines.length) kept.push(lines[end] as DiffLine);
    at = end + 1;
  }
  return kept;
}
