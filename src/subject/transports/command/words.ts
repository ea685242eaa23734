// A case runs in a folder of its own, where the words of the subject's command would mean something else.
import { accessSync, constants, type Stats, statSync } from "node:fs";
import { basename, delimiter, isAbsolute, resolve } from "node:path";
import { quote } from "../../../json/index.ts";

/** Programs whose first operand is a script or another program. Any other, such as `rm`, would act on a file there. */
const INTERPRETER = new RegExp(
  `^(?:${[
    "node|nodejs|deno|bun|tsx|ts-node|qjs|python|pythonw|pypy|py|ruby|jruby|perl|raku|php|lua|luajit|tclsh|Rscript|julia",
    "(?:ba|da|z|k|fi|a)?sh|pwsh|java|kotlin|scala|groovy|bb|dotnet|mono|go|dart|swift|elixir|escript|racket|guile",
    "runghc|runhaskell|ocaml|wasmtime|wasmer|wine|env|nice|timeout|valgrind|npx|bunx|pnpm|yarn|uv|poetry|pipenv|pdm|bundle",
  ].join("|")})(?:[\\d.]*t?)(?:\\.exe|\\.cmd)?$`,
);
/** Options, subcommands, variables and durations, which may come before the script. */
const BEFORE_SCRIPT = /^(?:-.|(?:run|exec|[\d.]+[smh]?)$|\w+=)/;
/** An interpreter and an option of its own whose value is the next word. One letter means different things to each. */
const HAS_VALUE = new RegExp(
  `^(?:${[
    String.raw`py\S* -[WX]|(?:j?ruby|perl|raku)\S* -I|(?:node|bun|ts|j?ruby)\S* -r|php\S* -[cd]|\w*sh -[a-z]*o|env -u`,
    String.raw`\S+ (?:-cp|--?class-?path|--(?:require|import|(?:experimental-)?loader|conditions|env-file|config|with|python|project))`,
  ].join("|")})$`,
);
/** An interpreter and an option that gives it code or a module's name, so that there is no script. */
const NO_SCRIPT = new RegExp(
  `^(?:${[
    String.raw`py\S* -[bBdEIOqsSu]*[cm]|(?:j?ruby|perl|raku|lua|julia|Rscript)\S* -[\dalnpsw]*[eE]|php\S* -[rR]`,
    String.raw`(?:node|bun|ts|qjs)\S* -[ep]|\w*sh -[a-z]*[cs][a-z]*$|java\S* -m$|\S+ --(?:eval|print|module)(?:=|$)`,
  ].join("|")})`,
);

function statOf(path: string, mode: number = constants.F_OK): Stats | undefined {
  try {
    accessSync(path, mode);
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The positions of the words that an interpreter among them would run. */
function scriptsIn(command: readonly string[]): number[] {
  const found: number[] = [];
  for (let at = 0; INTERPRETER.test(basename(command[at] ?? "")); found.push(at)) {
    const interpreter = basename(command[at] as string);
    const isOption = (form: RegExp): boolean => form.test(`${interpreter} ${command[at]}`);
    for (at++; BEFORE_SCRIPT.test(command[at] ?? ""); at += isOption(HAS_VALUE) ? 2 : 1)
      if (isOption(NO_SCRIPT)) return found;
  }
  return found;
}

export interface Words {
  readonly command: string[];
  readonly warnings: string[];
}

/** Makes absolute the program, its script, and the words that start with `./` or `../`, where they name something. */
export function absoluteWords(written: readonly string[], cwd = ".", env: NodeJS.ProcessEnv = process.env): Words {
  const scripts = scriptsIn(written);
  const warnings = new Set<string>();
  const command = written.map((word, at) => {
    const path = resolve(cwd, word);
    const isPath = /[/\\]/.test(word);
    const isOnPath = (): boolean => onPath(word, env, cwd) !== word;
    if (at === 0) return isPath || (statOf(path, constants.X_OK)?.isFile() && !isOnPath()) ? path : word;
    if (!isPath && scripts.includes(at) && INTERPRETER.test(word) && isOnPath()) return word;
    const stats = statOf(path);
    // A folder counts only if it is written as a path, since `test` or `.` may well be a subcommand or an expression.
    if (isAbsolute(word) || !(stats?.isFile() || (stats && isPath && /\w/.test(word)))) return word;
    if (scripts.includes(at) || /^\.\.?[/\\]/.test(word)) return path;
    warnings.add(
      `${quote(word)} in the subject's command is passed as it is, to a program that runs in the case's folder. If it means your own ${stats.isFile() ? "file" : "folder"}, write ./${word}`,
    );
    return word;
  });
  return { command, warnings: [...warnings] };
}

/** Where the subject's PATH has a program, for a case that sets a PATH of its own. */
export function onPath(program: string, { PATH = "" }: NodeJS.ProcessEnv, cwd = "."): string {
  const candidates = PATH.split(delimiter).map((folder) => resolve(cwd, folder, program));
  return candidates.find((path) => statOf(path, constants.X_OK)?.isFile()) ?? program;
}
