import type { ComponentChildren, JSX } from "preact";
import { visible } from "../../text/visible.ts";
import { ThemeButton } from "./theme.tsx";

/** The page's title, with a sentence below it. */
export function Masthead({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <header class="top">
      <div>
        <p class="eyebrow">Conformance report</p>
        <h1>{visible(title)}</h1>
        <p class="lede">{children}</p>
      </div>
      <ThemeButton />
    </header>
  );
}
