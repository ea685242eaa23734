import { type Browser, firefox } from "playwright-core";
import { onPath } from "./on-path.ts";

// Playwright's profile turns off updates, telemetry and Safe Browsing. These turn off the other background requests.
const NO_NETWORK = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "app.normandy.enabled": false,
  "extensions.systemAddon.update.enabled": false,
};

/** Starts the `firefox-esr` on PATH. The channel makes Playwright use WebDriver BiDi, which needs no patched build. */
export function launchFirefox(): Promise<Browser> {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: onPath("firefox-esr"),
    firefoxUserPrefs: NO_NETWORK,
  });
}
