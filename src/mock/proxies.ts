// Most HTTP clients send everything through the proxy that their environment names, where no script would see it.
import { HOST } from "./messages.ts";

type Env = Readonly<Record<string, string | undefined>>;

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

let [users, saved] = [0, {} as Env];

/** For a subject in this process. Gives the way to put the environment back, which the last of overlapping runs does. */
export function bypassProxiesHere(): () => void {
  if (users++ === 0) {
    const changed = bypassingProxies(process.env);
    saved = Object.fromEntries(Object.keys(changed).map((name) => [name, process.env[name]]));
    Object.assign(process.env, changed);
  }
  return () => {
    if (--users > 0) return;
    for (const [name, value] of Object.entries(saved)) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
}
