// A program keeps its settings and caches in the user's home. One under test gets a home of its own.

import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { namesIn } from "../../files/folders.ts";

type Env = NodeJS.ProcessEnv;

const WINDOWS = process.platform === "win32";

/** Inherited, these lead past the home to the user's own files. npm sets the first, and git its own for a hook. */
const BYPASSES_HOME =
  /^(?:npm_config_userconfig|XDG_\w+_(?:HOME|DIR)|GIT_(?:CONFIG|CONFIG_GLOBAL|DIR|COMMON_DIR|WORK_TREE|INDEX_FILE)|GNUPGHOME|ZDOTDIR|HISTFILE|KUBECONFIG|GH_CONFIG_DIR|PIP_CONFIG_FILE|AWS_(?:CONFIG|SHARED_CREDENTIALS)_FILE)$/i;

/**
 * The whole environment of a process whose home is `home`, an empty folder that exists. `own` holds the variables that were
 * set for the subject, and they win: if `HOME` is among them, the places below a home follow that one.
 */
export function withHome(home: string, own: Env = {}): Env {
  const inherited = process.env;
  const real = (WINDOWS ? inherited.USERPROFILE : inherited.HOME) || homedir();
  const chosen = own.HOME || home;
  if (chosen === real) return { ...inherited, ...own };
  const kept = Object.entries(inherited).filter(([name]) => !BYPASSES_HOME.test(name));
  const env = { ...toolchainsIn(real, inherited), ...Object.fromEntries(kept), ...placesIn(chosen, home), ...own };
  // The JVM asks the system for both, and reads neither variable. Of two options the later one counts.
  const java = `-Duser.home="${chosen}" -Djava.io.tmpdir="${env.TMPDIR}"`;
  const options = own.JAVA_TOOL_OPTIONS ? [java, own.JAVA_TOOL_OPTIONS] : [inherited.JAVA_TOOL_OPTIONS, java];
  return { ...env, JAVA_TOOL_OPTIONS: options.filter(Boolean).join(" ") };
}

/** What every JVM writes on stderr because of that environment. It is no part of a program's answer. */
export const javaNotice = (env: Env): string => `Picked up JAVA_TOOL_OPTIONS: ${env.JAVA_TOOL_OPTIONS}\n`;

/** The temporary folder must exist and the home must be empty, so they are the same folder. */
const placesIn = (home: string, temporary: string): Env => ({
  HOME: home,
  XDG_CONFIG_HOME: join(home, ".config"),
  XDG_CACHE_HOME: join(home, ".cache"),
  XDG_DATA_HOME: join(home, ".local", "share"),
  XDG_STATE_HOME: join(home, ".local", "state"),
  XDG_RUNTIME_DIR: temporary,
  TMPDIR: temporary,
  TMP: temporary,
  TEMP: temporary,
  ...(WINDOWS && {
    USERPROFILE: home,
    APPDATA: join(home, "AppData", "Roaming"),
    LOCALAPPDATA: join(home, "AppData", "Local"),
  }),
});

/** Where compilers, version managers and package caches look by default, for a user whose home is `home`. */
function toolchainsIn(home: string, env: Env): Env {
  const at = (...steps: string[]): string => join(home, ...steps);
  const xdgCache = env.XDG_CACHE_HOME || at(".cache");
  const xdgConfig = env.XDG_CONFIG_HOME || at(".config");
  const xdgData = env.XDG_DATA_HOME || at(".local", "share");
  const isMac = process.platform === "darwin";
  const cache = WINDOWS ? env.LOCALAPPDATA || at("AppData", "Local") : isMac ? at("Library", "Caches") : xdgCache;
  const roaming = env.APPDATA || at("AppData", "Roaming");
  const config = WINDOWS ? roaming : isMac ? at("Library", "Application Support") : xdgConfig;
  const gems = [at(".gem", "ruby"), join(xdgData, "gem", "ruby")].flatMap(entriesOf);
  return {
    RUSTUP_HOME: at(".rustup"),
    CARGO_HOME: at(".cargo"),
    GOPATH: at("go"),
    GOCACHE: join(cache, "go-build"),
    GOENV: join(config, "go", "env"),
    PYENV_ROOT: at(".pyenv"),
    PYTHONUSERBASE: WINDOWS ? join(roaming, "Python") : (isMac && frameworkBase(home)) || at(".local"),
    UV_CACHE_DIR: WINDOWS ? join(cache, "uv", "cache") : join(xdgCache, "uv"),
    UV_PYTHON_INSTALL_DIR: WINDOWS ? join(roaming, "uv", "data", "python") : join(xdgData, "uv", "python"),
    npm_config_cache: env.NPM_CONFIG_CACHE || (WINDOWS ? join(cache, "npm-cache") : at(".npm")),
    COREPACK_HOME: join(WINDOWS ? cache : xdgCache, "node", "corepack"),
    VOLTA_HOME: WINDOWS ? join(cache, "Volta") : at(".volta"),
    DENO_DIR: join(cache, "deno"),
    BUN_INSTALL: at(".bun"),
    RBENV_ROOT: at(".rbenv"),
    // With a delimiter at its end, RubyGems adds its default path.
    ...(gems.length > 0 && { GEM_PATH: [...gems, ""].join(delimiter) }),
    GRADLE_USER_HOME: at(".gradle"),
    MAVEN_USER_HOME: at(".m2"),
    // Maven splits this at spaces.
    ...(!/\s/.test(home) && { MAVEN_OPTS: `-Dmaven.repo.local=${at(".m2", "repository")}` }),
    DOTNET_CLI_HOME: home,
    NUGET_PACKAGES: at(".nuget", "packages"),
    ASDF_DATA_DIR: at(".asdf"),
    MISE_DATA_DIR: join(WINDOWS ? cache : xdgData, "mise"),
    MISE_CONFIG_DIR: join(xdgConfig, "mise"),
    MISE_STATE_DIR: join(env.XDG_STATE_HOME || at(".local", "state"), "mise"),
    DOCKER_CONFIG: at(".docker"),
  };
}

/** A framework build of Python has a base for each version. Which one will run is unknown, so this takes the latest. */
const frameworkBase = (home: string): string | undefined =>
  entriesOf(join(home, "Library", "Python"))
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .at(-1);

const entriesOf = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
