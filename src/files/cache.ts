import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

/** The folder for what is fetched: `INVIGIL_CACHE`, or else the usual place on this system. */
export function cacheFolder(): string {
  const { INVIGIL_CACHE: own, XDG_CACHE_HOME: xdg, LOCALAPPDATA: local } = process.env;
  if (own) return resolve(own);
  if (xdg && isAbsolute(xdg)) return join(xdg, "invigil");
  if (process.platform === "win32" && local) return join(local, "invigil", "Cache");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "invigil");
}
