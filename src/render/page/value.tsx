// biome-ignore-all lint/a11y/noNoninteractiveTabindex: a block that scrolls must be within reach of the keyboard
import type { ComponentChild, ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { type Json, prettyJson } from "../../json/index.ts";
import { grouped, inAscii, visible } from "../../text/visible.ts";
import { hexOf } from "../explain/byte-diff.ts";
import { alike } from "../explain/sides.ts";
import { CopyButton } from "./copy-button.tsx";

/** Characters of a value that are drawn before the reader asks for more. */
const INITIAL_LENGTH = 20_000;

/** A string is shown as the text that it is, and anything else as JSON. */
const textOf = (value: Json): string => (typeof value === "string" ? value : prettyJson(value));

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

/** Stands where an empty text would leave a blank. */
export const Empty = (): JSX.Element => <i class="nothing">empty</i>;

export function ValueView({ label, value }: { label: string; value: Json }): JSX.Element {
  const raw = typeof value === "string";
  return <Block label={label} kind={raw ? "text" : "JSON"} text={textOf(value)} raw={raw} />;
}

/** Bytes are shown as text if they are UTF-8, and otherwise in hex. */
export function Bytes({ label, base64 }: { label: string; base64: string }): JSX.Element {
  const shown = useMemo(() => {
    const form = alike([{ valueBase64: base64 }]);
    if (form === undefined) return { kind: "bytes, in Base64", text: base64 };
    if (form.type === "bytes") return { kind: "bytes, in hex", text: hexOf(form.items[0] as Uint8Array) };
    return { kind: base64 ? "bytes, as UTF-8" : "bytes", text: form.items[0] as string, raw: true };
  }, [base64]);
  return (
    <Block label={label} {...shown}>
      {base64 && <CopyButton label="Copy Base64" text={base64} />}
    </Block>
  );
}

interface BlockProps extends Drawing {
  readonly label: string;
  readonly kind?: string | undefined;
  readonly text: string;
  /** Buttons for the caption. */
  readonly children?: ComponentChildren;
}

export function Block({ label, kind, text, raw, children }: BlockProps): JSX.Element {
  const [length, setLength] = useState(INITIAL_LENGTH);
  const pre = useRef<HTMLPreElement>(null);
  const showMore = (): void => {
    setLength(length * 8);
    // The button is about to go, and would take the focus with it.
    if (text.length <= length * 8) pre.current?.focus();
  };
  return (
    <figure class="block">
      <figcaption>
        {label} <small>{kind}</small>
        {children}
      </figcaption>
      <pre tabIndex={0} ref={pre}>
        {text === "" ? <Empty /> : drawn(text.slice(0, length), { raw })}
      </pre>
      {text.length > length && (
        <button type="button" class="button" onClick={showMore}>
          Show more ({grouped(text.length - length)} characters are left)
        </button>
      )}
    </figure>
  );
}
