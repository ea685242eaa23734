import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "./marks.tsx";

const KEY = "invigil-theme";
const THEMES = ["auto", "light", "dark"];

/** A browser may deny storage to a page from disk, and then the choice lasts until the page is closed. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(() => withStorage((storage) => storage.getItem(KEY)) ?? "auto");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const next = (): void => {
    const chosen = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] as string;
    setTheme(chosen);
    withStorage((storage) => storage.setItem(KEY, chosen));
  };
  return (
    <button type="button" class="button" onClick={next} aria-label={`Theme: ${theme}`}>
      <Icon of="theme" />
      {theme}
    </button>
  );
}
