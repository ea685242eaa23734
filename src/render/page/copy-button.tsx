import type { JSX } from "preact";
import { useState } from "preact/hooks";

export function CopyButton({ label, text }: { label: string; text: string }): JSX.Element {
  const [said, say] = useState<string | undefined>(undefined);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      say("Copied");
    } catch {
      say("Not allowed");
    }
    setTimeout(() => say(undefined), 1500);
  };
  return (
    <button type="button" class="button" onClick={copy} aria-live="polite">
      {said ?? label}
    </button>
  );
}
