import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** In pixels. The style sheet takes it from here. */
export const ROW_HEIGHT = 36;

/** Extra rows beyond each edge of the window. The range moves row by row, since adding batches drops frames. */
const MARGIN = 10;

/** The range of a list's rows that is in or near the window. Only these need exist. */
export function useViewport(list: RefObject<HTMLElement | null>): readonly [start: number, end: number] {
  const [start, setStart] = useState(0);
  const [length, setLength] = useState(0);
  const measure = (): void => {
    const above = -(list.current?.getBoundingClientRect().top ?? 0) / ROW_HEIGHT;
    setStart(Math.max(0, Math.floor(above) - MARGIN));
    setLength(Math.ceil(innerHeight / ROW_HEIGHT) + 2 * MARGIN);
  };
  useLayoutEffect(() => {
    // After any change, since what lies above the list may have grown.
    measure();
    addEventListener("scroll", measure, { passive: true });
    addEventListener("resize", measure);
    return () => {
      removeEventListener("scroll", measure);
      removeEventListener("resize", measure);
    };
  });
  return [start, start + length];
}
