// biome-ignore-all lint/a11y/noNoninteractiveTabindex: a block that scrolls must be within reach of the keyboard

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isArray, isObject, type Json, memberOf, membersOf, objectFrom } from "../../json/value.ts";
import { foldUnchanged, lineDiff } from "../../text/line-diff.ts";
import { counted } from "../../text/visible.ts";
import { drawn, textOf } from "./value.tsx";

const CONTEXT = 3;
const SIGNS = { both: " ", expected: "−", got: "+" } as const;

/** Two whole values, with what differs marked. Long stretches that are the same are folded. */
export function Difference({ expected, got }: { expected: Json; got: Json }): JSX.Element {
  const [whole, setWhole] = useState(false);
  const [lines, ascii] = useMemo(() => {
    const [left, right] = [textOf(expected), textOf(orderedLike(expected, got))];
    return [lineDiff(left, right).lines, left.normalize("NFKC") === right.normalize("NFKC")] as const;
  }, [expected, got]);
  const drawing = { raw: typeof got === "string", ascii };
  return (
    <figure class="block difference">
      <figcaption>
        Difference <small class="expected">− expected</small> <small class="got">+ got</small>
      </figcaption>
      <pre tabIndex={0}>
        {(whole ? lines : foldUnchanged(lines, CONTEXT, CONTEXT)).map((line, at) =>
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
                  drawn(text, { ...drawing, continues: each < line.spans.length - 1 })
                ),
              )}
            </span>
          ),
        )}
      </pre>
    </figure>
  );
}

/** A value with its members in the order of a model's, as their order is never what is wrong. */
function orderedLike(model: Json | undefined, value: Json): Json {
  if (isArray(model) && isArray(value)) return value.map((item, at) => orderedLike(model[at], item));
  if (!isObject(model) || !isObject(value)) return value;
  const ranks = new Map(membersOf(model).map(([name], at) => [name, at]));
  const rank = (name: string): number => ranks.get(name) ?? Number.MAX_SAFE_INTEGER;
  return objectFrom(
    membersOf(value)
      .toSorted(([a], [b]) => rank(a) - rank(b))
      .map(([name, item]) => [name, orderedLike(memberOf(model, name), item)]),
  );
}
