import { type Browser, chromium } from "playwright-core";
import { onPath } from "./on-path.ts";

/** Starts the `chromium` on PATH, for tests and benchmarks of the report page. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}
