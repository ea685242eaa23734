import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export const PHONE = { viewport: { width: 360, height: 740 } };

export const soon = (read) => expect.poll(read, { timeout: 30_000 });
export const caseNames = (page) => page.locator(".body .name > a").allTextContents();

/**
 * Returns `visit`, which opens a file of the workspace. Any error, breach of the page's policy or request for another file
 * fails the test, unless the test takes it out of `visit.troubles`.
 */
export function useBrowser(launch, space, height = 800) {
  const open = { browser: undefined, pages: [], troubles: [] };
  beforeAll(async () => {
    open.browser = await launch();
  });
  afterEach(async () => {
    for (const page of open.pages.splice(0)) await page.close();
    expect(open.troubles.splice(0)).toEqual([]);
  });
  afterAll(() => open.browser?.close());
  const visit = async (file, fragment = "", options = {}) => {
    const page = await open.browser.newPage({ viewport: { width: 1280, height }, offline: true, ...options });
    open.pages.push(page);
    page.on("pageerror", (error) => open.troubles.push(error.message));
    page.on("console", (message) => open.troubles.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || open.troubles.push(request.url()));
    await page.goto(pathToFileURL(space.path(file)).href + fragment);
    return page;
  };
  return Object.assign(visit, { troubles: open.troubles });
}

/** Whether the element's first line is inside the window, and neither clipped nor covered. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const [{ left, top, width, height }] = element.getClientRects();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });
