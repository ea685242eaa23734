// Most HTTP clients send everything through the proxy that their environment names, where no script would see it.
import { HOST } from "./messages.ts";

export type Env = Readonly<Record<string, string | undefined>>;

/** The variables that exempt the scripted servers from any proxy, with the hosts that they already name. */
export function bypassingProxies(env: Env): Record<string, string> {
  // Some clients prefer a list of their own, such as npm_config_no_proxy.
  const names = new Set(["no_proxy", "NO_PROXY", ...Object.keys(env).filter((name) => /no_proxy$/i.test(name))]);
  return Object.fromEntries(Array.from(names, (name) => [name, withHost(env[name] || env.no_proxy || env.NO_PROXY)]));
}

function withHost(list: string | undefined): string {
  if (!list) return HOST;
  // To curl and Python, "*" means every host only if it stands alone.
  return list === "*" || list.split(/\s*,\s*/).includes(HOST) ? list : `${list},${HOST}`;
}
