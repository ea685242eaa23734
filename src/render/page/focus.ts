/** For a link that changes which cases are listed: takes the reader there, and the keyboard focus too. */
export function goToCases({ ctrlKey, metaKey, shiftKey }: MouseEvent): void {
  const cases = document.querySelector<HTMLElement>(".cases");
  if (cases === null || ctrlKey || metaKey || shiftKey) return;
  cases.focus({ preventScroll: true });
  const { top } = cases.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) cases.scrollIntoView();
}
