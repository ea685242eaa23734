// The environments of a subject's copy and of its build, in which neither has a way to the user's own files.
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { pathWithin } from "../../../files/read.ts";
import { withHome } from "../../../subject/process/home.ts";
import type { FolderCopy } from "./folder.ts";

type Env = Readonly<Record<string, string>>;

/** Maven looks for these in the home, and without their mirrors it does not trust what it has downloaded. */
const MAVEN_SETTINGS = ["settings.xml", "settings-security.xml", "toolchains.xml"];

/** The subject's `own` variables, and those that must differ from ours, for a process in `cwd` of the copy. */
export function movedEnv(own: Env, copy: FolderCopy, cwd: string, move: (text: string) => string): Env {
  const inherited = Object.entries(process.env).filter(([, value = ""]) => move(value) !== value);
  const env = Object.fromEntries(
    [...inherited, ...Object.entries(own)].map(([name, value = ""]) => [name, move(value)]),
  );
  // Cargo would put mutants where the user's own builds are.
  const target = env.CARGO_TARGET_DIR ?? process.env.CARGO_TARGET_DIR;
  if (target && pathWithin(copy.mirror("/"), resolve(cwd, target)) === undefined)
    env.CARGO_TARGET_DIR = join(cwd, "target");
  // A home that lies in the copied folder is still the user's, and not one that was chosen for the subject.
  const places = Object.keys(env).filter((name) => /^(?:HOME|XDG_\w+|TMPDIR|TE?MP)$/.test(name) && !(name in own));
  for (const name of places) delete env[name];
  return {
    ...env,
    PYTHONPYCACHEPREFIX: join(copy.caches, "python"),
    PYTHONDONTWRITEBYTECODE: "",
    NODE_COMPILE_CACHE: join(copy.caches, "node"),
  };
}

/** With the copy's home. A variable that is to be unset is there as undefined, which a process is not given. */
export function inHome(env: Env, copy: FolderCopy): Env {
  const whole = withHome(copy.home, env);
  const names = Object.keys({ ...process.env, ...whole }).filter(
    (name) => name in env || whole[name] !== process.env[name],
  );
  return Object.fromEntries(names.map((name) => [name, whole[name] as string]));
}

/** The toolchains' own folders stay the real ones, so their `install` is sent elsewhere, or skipped. */
export function buildEnv(env: Env, copy: FolderCopy): Env {
  for (const name of MAVEN_SETTINGS.filter((each) => existsSync(join(homedir(), ".m2", each)))) {
    mkdirSync(join(copy.home, ".m2"), { recursive: true });
    copyFileSync(join(homedir(), ".m2", name), join(copy.home, ".m2", name));
  }
  const moved = inHome(
    { GOBIN: join(copy.home, "go", "bin"), CARGO_INSTALL_ROOT: join(copy.home, ".cargo"), ...env },
    copy,
  );
  const maven = moved.MAVEN_OPTS ?? process.env.MAVEN_OPTS ?? "";
  return { ...moved, MAVEN_OPTS: `${maven} -Dmaven.install.skip=true -Dmaven.deploy.skip=true`.trim() };
}
