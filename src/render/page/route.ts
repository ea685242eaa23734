import { useCallback, useLayoutEffect, useState } from "preact/hooks";

/** All that the reader has chosen. It is kept in the address's fragment, so that every view has a link. */
export interface Route {
  readonly suite?: string | undefined;
  /** `requirements` or `spec`. Without it the cases are shown. */
  readonly view?: string | undefined;
  readonly requirement?: string | undefined;
  readonly show?: string | undefined;
  readonly subject?: string | undefined;
  readonly gap?: string | undefined;
  readonly q?: string | undefined;
  /** `open` or `closed`, for every group. */
  readonly groups?: string | undefined;
  /** The groups whose state is the opposite of that. */
  readonly toggled?: readonly string[] | undefined;
  readonly case?: string | undefined;
}

/** `replace` leaves no step in the browser's history. */
export type Navigate = (route: Route, how?: "replace") => void;

const KEYS = ["suite", "view", "requirement", "show", "subject", "gap", "q", "groups", "toggled", "case"] as const;

// An address cannot hold a lone surrogate, so that and the backslash are first written as in JSON.
const encode = (text: string): string =>
  encodeURIComponent(text.replace(/[\\\p{Cs}]/gu, (unit) => JSON.stringify(unit).slice(1, -1)))
    .replaceAll("%2F", "/")
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

function decode(text: string): string {
  try {
    return decodeURIComponent(text).replace(/\\(?:\\|u[0-9a-f]{4})/g, (sequence) => JSON.parse(`"${sequence}"`));
  } catch {
    return text;
  }
}

export function hrefOf(route: Route): string {
  const pairs = KEYS.flatMap((key) => [route[key] || []].flat().map((value) => `${key}=${encode(value)}`));
  // A bare "#" would scroll to the top.
  return `#${pairs.join("&") || "show=all"}`;
}

function routeOf(fragment: string): Route {
  const pairs = fragment.slice(1).split("&");
  const all = (key: string): string[] =>
    pairs.filter((pair) => pair.startsWith(`${key}=`)).map((pair) => decode(pair.slice(key.length + 1)));
  return { ...Object.fromEntries(KEYS.map((key) => [key, all(key)[0]])), toggled: all("toggled") };
}

/** `start` is for an address without a fragment. */
export function useRoute(start: Route): [Route, Navigate] {
  const current = (): Route => (location.hash === "" ? start : routeOf(location.hash));
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const follow = (): void => setRoute(current());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const navigate = useCallback<Navigate>((next, how) => {
    setRoute(next);
    try {
      history[how === "replace" ? "replaceState" : "pushState"](null, "", hrefOf(next));
    } catch {
      // Safari limits how often the address may change, and a sandboxed frame may not change it at all.
    }
  }, []);
  return [route, navigate];
}

/** The route with these filters changed, and the groups reset to their default state. */
export const refiltered = ({ suite, show, subject, gap, q }: Route, change: Route): Route => ({
  suite,
  show,
  subject,
  gap,
  q,
  ...change,
});
