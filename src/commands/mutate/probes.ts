// Where a call can be put into source, to learn whether the code after it runs. Unlike a runtime's own coverage, such a
// call needs no source map, goes through any build, and reports from a process that is killed.
import { constants } from "node:fs";
import type { SyntaxNode } from "@lezer/common";
import { sha256 } from "../../json/digest.ts";

/** A statement or an expression, no part of which runs unless it is entered from its start. */
export interface LineProbe {
  readonly from: number;
  readonly to: number;
  /** What goes before the code, and what after it. */
  around(call: string): readonly [string, string];
}

export interface Probing {
  probeAt(node: SyntaxNode, text: string): LineProbe | undefined;
  /** The offset for the definition of the function that the probes call. */
  definitionAt(top: SyntaxNode, text: string): number;
  /**
   * A function that appends its argument to the file, the first time that it is given it. It writes from outside the
   * current call's context, where `kindsOf` would take that for a side effect of the library.
   */
  logging(name: string, file: string): string;
  /** A function that never returns. An exception could be caught, or pass for a refusal. */
  hanging(name: string): string;
}

const probe = ({ from, to }: SyntaxNode, around: LineProbe["around"]): LineProbe => ({ from, to, around });

/**
 * The code is also valid under strict TypeScript, in a module of either kind. Before Node.js 20.16, only `binding` gives
 * such code a way to write at once.
 */
export const JAVASCRIPT_PROBING: Probing = {
  probeAt(node) {
    const { name, parent } = node;
    if (parent?.name === "ArrowFunction" && parent.to === node.to && name !== "Block")
      return probe(node, (call) => [`(${call}, `, ")"]);
    // A function's declaration is hoisted, so its parameters may run though its line is never reached.
    if (!parent || !/Statement$|^(?:Variable|Class)Declaration$/.test(name)) return undefined;
    if (/^(?:Block|SwitchBody)$/.test(parent.name)) return probe(node, (call) => [`${call}; `, ""]);
    return /^(?:If|For|While|Do)Statement$/.test(parent.name)
      ? probe(node, (call) => [`{ ${call}; `, " }"])
      : undefined;
  },
  definitionAt: (_, text) => text.length,
  logging: (name, file) => `
function ${name}(at = 0) {
  const seen = Object(${name});
  if (seen[at]) return;
  seen[at] = true;
  const { getBuiltinModule, binding } = Object(globalThis).process;
  if (!seen.append && getBuiltinModule) {
    const asLoaded = getBuiltinModule("node:async_hooks").AsyncLocalStorage.snapshot();
    seen.append = asLoaded.bind(null, getBuiltinModule("node:fs").appendFileSync);
  }
  seen.append = seen.append || binding("fs").writeFileUtf8;
  seen.append(${JSON.stringify(file)}, at + "\\n", ...(getBuiltinModule ? [] : [${constants.O_WRONLY | constants.O_APPEND}, 0]));
}
${name}(-1);
`,
  hanging: (name) => `\nfunction ${name}(at = 0) { while (at < Date.now()) at = 0; }\n`,
};

const PYTHON_COMPOUND = /^(?:(?:If|For|While|Try|With|Match|Decorated)Statement|(?:Function|Class)Definition)$/;

export const PYTHON_PROBING: Probing = {
  probeAt(node, text) {
    if (node.prevSibling?.name === "elif") return probe(node, (call) => [` ${call} or (`, ")"]);
    if (!/^(?:Body|StatementGroup)$/.test(node.parent?.name ?? "")) return undefined;
    if (!PYTHON_COMPOUND.test(node.name))
      return /Statement$/.test(node.name) ? probe(node, (call) => [`${call}; `, ""]) : undefined;
    const indent = text.slice(text.lastIndexOf("\n", node.from - 1) + 1, node.from);
    return probe(node, (call) => [`${call}\n${indent}`, ""]);
  },
  definitionAt(top, text) {
    const mustLead = ({ from, to, name, firstChild }: SyntaxNode): boolean =>
      name === "Comment" || /String$/.test(firstChild?.name ?? "") || /^from\s+__future__\b/.test(text.slice(from, to));
    let node = top.firstChild;
    while (node && mustLead(node)) node = node.nextSibling;
    return node?.from ?? 0;
  },
  logging: (name, file) => `def ${name}(at, seen=set(), open=open, Context=__import__("contextvars").Context):
    if at in seen: return
    seen.add(at)
    def write():
        with open(${JSON.stringify(file)}, "ab") as log: log.write(b"%d\\n" % at)
    Context().run(write)
`,
  hanging: (name) => `def ${name}(at):\n    while True: pass\n`,
};

/** For the function that a file's probes call. Scripts that are no modules share their names. */
export const functionNameFor = (file: string): string => `_invigil_${sha256(file).slice(0, 8)}`;

/** The text with a call of `name` at each probe, whose argument is the probe's position in the list. */
export function withProbes(
  text: string,
  probes: readonly LineProbe[],
  name: string,
  definition: { readonly at: number; readonly code: string },
): string {
  const outerFirst = [...probes.entries()].sort(([, a], [, b]) => a.from - b.from || b.to - a.to);
  const sides = outerFirst.map(([index, { from, to, around }]) => ({ from, to, texts: around(`${name}(${index})`) }));
  // The sort is stable, so at one offset code is closed from the inside, and then opened from the outside.
  const insertions = [
    ...sides.map(({ to, texts }) => ({ at: to, code: texts[1] })).reverse(),
    definition,
    ...sides.map(({ from, texts }) => ({ at: from, code: texts[0] })),
  ].sort((a, b) => a.at - b.at);
  const pieces = insertions.map(({ at, code }, index) => text.slice(insertions[index - 1]?.at ?? 0, at) + code);
  return pieces.join("") + text.slice(insertions.at(-1)?.at);
}
