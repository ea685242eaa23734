// Finds the exception that ended a process, in what its runtime wrote on stderr.
import { stripVTControlCharacters } from "node:util";
import { once } from "../../once.ts";
import { matchesIn } from "../../text/regex.ts";
import { errnoIn, originOf } from "../../text/system-error.ts";

export interface Uncaught {
  /** As the runtime printed it. Absent for a failure that no program would refuse an input with. */
  readonly name?: string | undefined;
  readonly origin?: ReturnType<typeof originOf>;
}

/** An exception, and the part of stderr that tells of it and its causes. */
interface Trace extends Uncaught {
  readonly text: string;
}

/** `mark` shows that there is a trace. `read` takes stderr, cut where the last mark starts, and that mark's groups. */
type Form = readonly [mark: () => RegExp, read: (before: string, from: string, name: string | undefined) => Trace];

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*(?:(?:[.\\+]|::|\.<locals>\.)[\p{L}\p{N}_$]+)*`;
/** Made on first use, since Unicode classes take long to build. */
const lines = (source: string): (() => RegExp) => once(() => new RegExp(source.split("NAME").join(NAME), "gmu"));
/** For a form whose mark is the trace's first line. */
const named =
  (otherwise?: string): Form[1] =>
  (_, text, name) => ({ name: name ?? otherwise, text });

/** For JavaScript that throws what is not an error. */
const THROW = "throw";

/** What runtimes write when an exception ends the process. Most do not first end a line that the program had begun. */
const UNCAUGHT: readonly Form[] = [
  // Python, but not for a finalizer's exception, which it ignores, a group's member, or a message that quotes a trace
  [
    lines(
      String.raw`^(?<!^Exception ignored.*\n)(?! +\| |(?<=^  .*\n)NAME: ).*Traceback \(most recent call last\)(?::$| ─)`,
    ),
    python,
  ],
  [lines("Fatal Python error: "), named()],
  [lines(String.raw`^Node\.js v\d+\.\d+\.\d+\S*$`), node],
  [lines(String.raw`^Bun v\d+\.\d+\.\d+\S* \(.*\)$`), bun],
  // Deno
  [lines(String.raw`error: Uncaught (?:\(in (?:promise|worker ".*")\) )*(?:(NAME)(?::|$))?`), named(THROW)],
  // The JVM, .NET, Dart and OCaml
  [
    lines(String.raw`(?:Exception in thread ".*?" |^Unhandled [Ee]xception[.:]\s|Fatal error: exception )(NAME)`),
    named(),
  ],
  // Go, where a runtime error is a bug, and Rust
  [lines(String.raw`^goroutine \d+ .*\[.*\]:$`), go],
  [lines(String.raw`thread '.*' (?:\(\d+\) )?panicked at `), named("panic")],
  // PHP, which begins with the first cause
  [lines(String.raw`(?:Fatal error: +Uncaught|^Next(?= NAME: .* in .*:\d+$)) (NAME)`), named()],
  // Elixir and Julia
  [lines(String.raw`^\*\* \((NAME)\) (?:.*\n){1,200}? {4}\S.*\.(?:exs?|erl):\d+`), named()],
  [lines(String.raw`^ERROR: (?:LoadError: )*(NAME)?.*\n(?:.*\n){0,20}?Stacktrace:$`), named("error")],
  // Lua, Haskell and Perl's Carp, whose errors have no class
  [lines(String.raw`^(?:stack traceback:\n\t|CallStack \(from HasCallStack\):|HasCallStack backtrace:)`), afterMessage],
  [lines(String.raw`^[^\t\n].*\n\t.* called at .* line \d+$`), named("die")],
  // The sanitizers of C and C++, which exit with status 1
  [lines(String.raw`^(?:==\d+==ERROR|SUMMARY): \w+Sanitizer`), named()],
];

const SCRIPT = String.raw`(?:(?:file|node|ext):.*|.*\.[cm]?[jt]sx?|\[\w+\]):\d+:\d+`;
/** Unlike "at line 3" or "at input.toml:3:5", these are frames of JavaScript, the JVM or .NET. */
const FRAME = String.raw`${SCRIPT}|[^(\n]+ \((?:${SCRIPT}|(?:/|[A-Z]:\\).*:\d+:\d+)\)|[^\s(]+\((?:\w+\.\w+:\d+|Native Method|Unknown Source)\)|[^\s(]+\(.*\) in .*:line \d+`;

/** Traces with no such announcement: Ruby's, a script that Python cannot compile, and those that a program prints itself. */
const PRINTED: readonly Form[] = [
  [lines(String.raw`^(?: {2,6}|\t)at (?:${FRAME})(?: \{)?$`), framed],
  [lines(String.raw`^\S.*:\d+:in [\x60'][^'\n]*'(?:: |$)|^\S+\.rb:\d+: .*\(SyntaxError\)$`), ruby],
  [lines(String.raw`^  File ".*", line \d+\n(?:    .*\n){0,2}\w+Error: `), (_, text) => python("", `\n${text}`)],
];

/** Classes that programs also wrap an error of the system in. */
const BROAD =
  /(?:^|\W)(?:(?:Base|Runtime|Standard|Aggregate|Type|Value|Range|Syntax|Indentation|Tab)?(?:Error|Exception)(?:Group)?|Throwable|panic|error|die|throw)$/;

/** A line may hold a whole input. Its two ends say all that is needed, and keep every search short. */
const LONG_LINE = /^(.{600}).{2,}(.{200})$/gm;

/** The last exception on a failed process's stderr, if that has a stack trace. */
export function uncaughtIn(stderr: string): Uncaught | undefined {
  const plain = stripVTControlCharacters(stderr.replace(LONG_LINE, "$1…$2")).replaceAll("\r\n", "\n");
  const trace = lastTrace(UNCAUGHT, plain) ?? lastTrace(PRINTED, plain);
  if (trace === undefined) return undefined;
  const { name, text, origin = originOf(text) } = trace;
  if (origin === undefined || !BROAD.test(name ?? "")) return { name, origin };
  return { name: origin === "system" ? errnoIn(text) : undefined, origin };
}

const lastMatch = (text: string, pattern: RegExp): RegExpExecArray | undefined => matchesIn(text, pattern).at(-1);

function lastTrace(forms: readonly Form[], text: string): Trace | undefined {
  let last: { readonly match: RegExpExecArray; readonly read: Form[1] } | undefined;
  for (const [mark, read] of forms) {
    const match = lastMatch(text, mark());
    if (match && match.index >= (last?.match.index ?? 0)) last = { match, read };
  }
  return last?.read(text.slice(0, last.match.index), text.slice(last.match.index), last.match[1]);
}

const PYTHON_NAME = lines(String.raw`(?<=\n)(?:  \| )?(NAME)(?::|$)`);

/** A module's own code, run by an import and not as the program. */
const PYTHON_IMPORT =
  /(?:^ {4}(?:from \S+ )?import .*|, in (?:_get_module_details|_call_with_frames_removed))\n(?: {4}.*\n)* {2}File ".*", line \d+, in <module>$/m;

/** The exception follows its frames, and its causes come before them. */
function python(before: string, from: string): Trace {
  const [match] = from.matchAll(PYTHON_NAME());
  if (PYTHON_IMPORT.test(from.slice(0, match?.index))) return { text: from, origin: "loader" };
  // The place of an error in compiling has no function's name after it.
  const isUncompiled = /\n {2}File ".*\.py", line \d+\n(?: {4}.*\n)*$/.test(from.slice(0, match?.index));
  const hasCause = before.trimEnd().endsWith("the direct cause of the following exception:");
  return { name: match?.[1], text: hasCause ? before + from : from, origin: isUncompiled ? "loader" : undefined };
}

/** The line that threw and a caret under it come first. A line that is very long gets no caret. */
const NODE_PLACE = lines(String.raw`^(?:file:|node:|evalmachine|[/<\[]|[A-Z]:\\).*:\d+\n.*\n(?:[ \t…^]*\n){1,3}`);
const NODE_NAME = lines(String.raw`^(?:<ref \*\d+> )?\[?(NAME)(?: \[.*?\])?(?::| \{|\]|$)`);

function node(before: string): Trace {
  const place = lastMatch(before, NODE_PLACE());
  if (place === undefined) return lastTrace(PRINTED, before) ?? { name: THROW, text: before };
  const text = before.slice(place.index + place[0].length);
  const [match] = text.matchAll(NODE_NAME());
  const isError = match?.index === 0 && !text.includes("--trace-uncaught ...` to show");
  return { name: isError ? match[1] : THROW, text };
}

const BUN_NAME = lines(String.raw`^ *\d+ \| .*\n *\^\n(NAME)(?::|$)`);

function bun(before: string): Trace {
  const match = lastMatch(before, BUN_NAME());
  const text = before.slice(match?.index);
  // The place of an error in compiling is indented less than a frame.
  const origin = /\^\nerror: .*\n {4}at /.test(text) ? "loader" : undefined;
  return { name: match?.[1]?.replace(/^error$/, "Error") ?? THROW, text, origin };
}

function go(before: string): Trace {
  const text = before.slice(lastMatch(before, /^(?!\t).*?(?:panic|fatal error): /gm)?.index);
  return {
    name: /^(?:(?!panic: |fatal error: ).)*panic: (?!runtime error: |interface conversion: )/.test(text)
      ? "panic"
      : undefined,
    text,
  };
}

/** A message may have several lines, and they all come before the frames. */
function afterMessage(before: string, from: string): Trace {
  return { name: "error", text: before + from };
}

/** A program may put words of its own first, such as "fatal:". */
const HEADLINE = lines(
  String.raw`^(?!Caused by)(?:[Ee]rror: |(?:\S.*? )??)((?:NAME)?(?:Error|Exception))(?: \[\w+\])?(?::|$)`,
);
const ANY_HEADLINE = lines(String.raw`^(NAME)(?: \[\w+\])?(?::|$)`);

/** A message may have several lines, so the name is on the nearest line before the frames that looks like one. */
function framed(before: string, from: string): Trace {
  const match = lastMatch(before, HEADLINE()) ?? lastMatch(before, ANY_HEADLINE());
  return { name: match?.[1], text: before.slice(match?.index) + from };
}

const RUBY_NAME = lines(String.raw`^\S.*:\d+:in [\x60'][^'\n]*': (?:.* \((NAME)\)|(NAME))$`);

/** Ruby goes on with the exception's causes, in the same form. */
function ruby(before: string, from: string): Trace {
  const text = before + from;
  const [match] = text.matchAll(RUBY_NAME());
  if (match) return { name: match[1] ?? match[2], text: text.slice(match.index) };
  return { text, origin: /^.*\(SyntaxError\)$/m.test(from) ? "loader" : undefined };
}
