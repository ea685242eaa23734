// What a subject needs in its environment to reach the scripted servers.
import { makeScratch } from "../subject/process/scratch.ts";
import { bypassingProxies, type Env } from "./proxies.ts";
import { trustHere, trusting } from "./trust.ts";

export interface Environment {
  readonly variables: Readonly<Record<string, string>>;
  /** Where the authority's files are, which differs from run to run. */
  readonly folder: string | undefined;
  release(): void;
}

/** `pem` is the certificate of the run's authority, if a case has TLS. */
export function environmentFor(env: Env, pem: string | undefined): Environment {
  const scratch = pem === undefined ? undefined : makeScratch();
  const variables = { ...bypassingProxies(env), ...(scratch && trusting(pem as string, env, scratch.folder)) };
  return { variables, folder: scratch?.folder, release: () => scratch?.remove() };
}

let users = 0;
let folder: string | undefined;
const undo: (() => void)[] = [];

/** For a subject in this process. The last of overlapping runs puts everything back. */
export function environmentHere(pem: string | undefined): Environment {
  if (users++ === 0 || (pem !== undefined && folder === undefined)) {
    const { variables, release, ...made } = environmentFor(process.env, pem);
    const saved = Object.keys(variables).map((name) => [name, process.env[name]] as const);
    Object.assign(process.env, variables);
    folder = made.folder;
    undo.push(release, ...(pem === undefined ? [] : [trustHere(pem)]), () => {
      for (const [name, value] of saved) {
        if (value === undefined) delete process.env[name];
        else process.env[name] = value;
      }
    });
  }
  return {
    variables: {},
    folder,
    release() {
      if (--users === 0) for (const step of undo.splice(0).reverse()) step();
    },
  };
}
