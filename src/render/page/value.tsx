// biome-ignore-all lint/a11y/noNoninteractiveTabindex: a block that scrolls must be within reach of the keyboard
import type { ComponentChild, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Json, prettyJson } from "../../json/index.ts";
import { grouped, inAscii, visible } from "../../text/visible.ts";

/** Characters of a value that are drawn before the reader asks for more. */
const INITIAL_LENGTH = 20_000;

/** A string is shown as the text that it is, and anything else as JSON. */
export const textOf = (value: Json): string => (typeof value === "string" ? value : prettyJson(value));

export interface Drawing {
  /** The text is a raw string, so its line ends and trailing spaces are marked. */
  readonly raw?: boolean;
  /** For texts that look alike: all but ASCII is escaped. */
  readonly ascii?: boolean;
  /** The line continues after this text, so spaces at its end are not trailing and need no mark. */
  readonly continues?: boolean;
}

/** Renders text with every character visible. Escapes are styled, to tell them from a literal backslash. */
export function drawn(text: string, { raw, ascii, continues }: Drawing): ComponentChild[] {
  const special = !raw ? /([^\n -~])/u : continues ? /([^ -~])/u : /([^ -~]|(?<! ) +(?=\n|$))/u;
  return text.split(special).map((part, at) => {
    if (at % 2 === 0) return part;
    if (part === "\n") return [<span key="end" class="blank end" />, part];
    if (part === "\t" || part[0] === " ") {
      return [...part].map((character, each) => (
        <span key={each} class={part === "\t" ? "blank tab" : "blank space"}>
          {character}
        </span>
      ));
    }
    const shown = ascii ? inAscii(part) : visible(part);
    return shown === part ? part : <span class="escape">{shown}</span>;
  });
}

export function Value({ label, value }: { label: string; value: Json }): JSX.Element {
  const raw = typeof value === "string";
  return (
    <Block label={label} kind={raw ? (value === "" ? "empty text" : "text") : "JSON"} text={textOf(value)} raw={raw} />
  );
}

interface BlockProps extends Drawing {
  readonly label: string;
  readonly kind?: string | undefined;
  readonly text: string;
}

export function Block({ label, kind, text, raw }: BlockProps): JSX.Element {
  const [length, setLength] = useState(INITIAL_LENGTH);
  return (
    <figure class="block">
      <figcaption>
        {label} <small>{kind}</small>
      </figcaption>
      <pre tabIndex={0}>{drawn(text.slice(0, length), { raw })}</pre>
      {text.length > length && (
        <button type="button" class="button" onClick={() => setLength(length * 8)}>
          Show more ({grouped(text.length - length)} characters are left)
        </button>
      )}
    </figure>
  );
}
