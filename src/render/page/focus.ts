import { useLayoutEffect } from "preact/hooks";
import type { Route } from "./route.ts";

/** For a link that changes which cases are listed: takes the reader there, and the keyboard focus too. */
export function goToCases({ ctrlKey, metaKey, shiftKey }: MouseEvent): void {
  const cases = document.querySelector<HTMLElement>(".cases");
  if (cases === null || ctrlKey || metaKey || shiftKey) return;
  cases.focus({ preventScroll: true });
  const { top } = cases.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) cases.scrollIntoView();
}

/** Takes the reader, and the keyboard focus, to the requirement that the address names. */
export function useGoToRequirement({ requirement, case: opened }: Route): void {
  useLayoutEffect(() => {
    // A case's panel has the focus, and gives it back to the link that opened it.
    if (requirement === undefined || opened !== undefined) return;
    const target = document.querySelector<HTMLElement>(`[data-requirement="${CSS.escape(requirement)}"]`);
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: "center" });
  }, [requirement]);
}
