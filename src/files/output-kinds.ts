import { textOfHead } from "./encoding.ts";
import { statOf } from "./read.ts";

export type OutputKind = "report" | "suite" | "junit" | "markdown" | "causes" | "page" | "mutation" | "badge";

/** Far enough to pass a long comment at the top of a suite, or a badge's title. */
const HEAD = 64 * 1024;

const formatted = (name: string): RegExp => new RegExp(`^[\\s{]*"?format"?: *["']?invigil/${name}@`, "m");

/**
 * How each kind of Invigil's files starts, in this release and in earlier ones. The views come first, since they may
 * quote the others.
 */
const KINDS = {
  junit: {
    title: "JUnit file",
    start:
      /^<\?xml [^>]*>\s*<testsuites [^>]*>\s*<testsuite [^>]*>\s*(?:<properties><property name="digest"|<testcase name="\(could not run\)")/,
  },
  markdown: { title: "Markdown summary", start: /^## Conformance\s+\| Suite \| Subject \| Result \| pass \| fail \|/ },
  causes: { title: "list of causes", start: /^\{"cause":".*","count":\d+,"cases":\[/ },
  page: {
    title: "page",
    start:
      /^<!doctype html>\s(?:<.*>\r?\n)*?<meta [^>]*content="default-src 'none'; script-src 'sha256-[^"]*require-trusted-types-for/,
  },
  mutation: {
    title: "page of mutants",
    start: /^<!doctype html>\s(?:<.*>\r?\n)*?<meta name="generator" content="invigil mutate">/,
  },
  badge: { title: "badge", start: /^<svg .*\s+<title>.*\s+<clipPath id="round">.*\s+<g .*fill="#30363f"/ },
  report: {
    title: "report",
    // A formatter may have sorted its members.
    start: /^\s*\{\s*(?:"counts": *\{[^{}]*\},\s*"digest": *"\w+",\s*)?"format": *"invigil\/report@/,
  },
  gaps: { title: "gaps file", start: formatted("gaps") },
  config: { title: "config", start: formatted("config") },
  suite: { title: "suite", start: formatted("suite") },
} as const satisfies Record<OutputKind | "gaps" | "config", { title: string; start: RegExp }>;

export type FileKind = keyof typeof KINDS;

export const titleOf = (kind: FileKind): string => KINDS[kind].title;

/** Which of Invigil's files this is, if any. */
export function kindOfFile(file: string): FileKind | undefined {
  const head = textOfHead(file, HEAD);
  return (Object.keys(KINDS) as FileKind[]).find((kind) => KINDS[kind].start.test(head));
}

/** Whether replacing a file would lose anything. Scripts often make an empty one first, with `mktemp`. */
export const hasContent = (file: string): boolean => (statOf(file)?.size ?? 0) > 0;
