// Puts many mutants into one text, each behind a switch, so that one process can be any of them in turn.
import type { SyntaxNode } from "@lezer/common";
import type { LineProbe } from "../probes.ts";

/** A statement or an expression that another can stand in for, since it declares nothing. */
export interface SwitchSite extends LineProbe {
  /** What goes before the code and after it, so that `other` runs in its place when the test holds. */
  unless(test: string, other: string): readonly [string, string];
}

export interface Switching {
  siteAt(node: SyntaxNode): SwitchSite | undefined;
  /**
   * A function that says whether its argument is the number in the file `position`. While that is negative, it notes its
   * arguments in `log`, as a line of `SitesReached` for each turn of the event loop.
   */
  definition(name: string, position: string, log: string): string;
  /** A quicker test for that number, which may follow a call of the function. */
  isOn(name: string, position: number): string;
}

const EXPRESSION: Omit<SwitchSite, "from" | "to"> = {
  around: (call) => [`(${call}, `, ")"],
  unless: (test, other) => [`(${test} ? (${other}) : `, ")"],
};

const STATEMENT: Omit<SwitchSite, "from" | "to"> = {
  around: (call) => [`{ ${call}; `, " }"],
  unless: (test, other) => [`{ if (${test}) { ${other} } else `, " }"],
};

/** By the kind of node, the signs after which it has an expression that is a site. */
const SIGNS: Readonly<Record<string, string>> = {
  ArrowFunction: "Arrow",
  VariableDeclaration: "Equals",
  PropertyDeclaration: "Equals",
  BinaryExpression: "LogicOp",
  ConditionalExpression: "LogicOp",
  AssignmentExpression: "UpdateOp",
};

function siteAt(node: SyntaxNode): SwitchSite | undefined {
  const { from, to, name, parent, type } = node;
  // A function or a class would lose the name that it takes from its variable.
  if (!parent || type.isSkipped || /^(?:Block|ArrowFunction|(?:Function|Class)Expression)$/.test(name))
    return undefined;
  let sign = node.prevSibling;
  while (sign?.type.isSkipped) sign = sign.prevSibling;
  if (sign && sign.name === SIGNS[parent.name]) return { from, to, ...EXPRESSION };
  // A loop must stay next to its label, and a directive at the start.
  const isPinned = parent.name === "LabeledStatement" || node.firstChild?.name === "String";
  return /Statement$/.test(name) && !isPinned ? { from, to, ...STATEMENT } : undefined;
}

/**
 * The file is read once in each turn of the event loop, outside the current call's context, where `kindsOf` would take
 * that for a side effect of the library.
 */
export const JAVASCRIPT_SWITCHING: Switching = {
  siteAt,
  isOn: (name, position) => `Object(${name}).on === ${position}`,
  definition: (name, position, log) => `
function ${name}(at = 0) {
  const state = Object(${name});
  if (!state.reached) ${name}_read();
  if (state.on < 0) state.reached[at] = true;
  return at === state.on;
}
function ${name}_read() {
  const [state, { getBuiltinModule, nextTick }] = [Object(${name}), Object(globalThis).process];
  const { appendFileSync, readFileSync } = getBuiltinModule("node:fs");
  state.asLoaded = state.asLoaded || getBuiltinModule("node:async_hooks").AsyncLocalStorage.snapshot();
  state.on = Number(state.asLoaded(readFileSync, ${JSON.stringify(position)}, "utf8"));
  state.reached = {};
  state.asLoaded(nextTick, () => {
    if (state.on < 0) appendFileSync(${JSON.stringify(log)}, JSON.stringify([state.on, Object.keys(state.reached)]) + "\\n");
    state.reached = undefined;
  });
}
${name}(-1);
`,
};
