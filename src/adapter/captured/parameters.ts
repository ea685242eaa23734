// An input holds a call's arguments by name, and JavaScript tells the names only in a function's source.
import jsTokens from "js-tokens";
import { BadInput } from "./faults.ts";

// biome-ignore lint/complexity/noBannedTypes: a class or any function of the library
export type Callable = Function;

export const sourceOfFunction = (callable: Callable): string => Function.prototype.toString.call(callable);

/** The words and marks of a function's source, each with the number of brackets around it. */
export function* tokensOfFunction(callable: Callable): Generator<{ text: string; isName: boolean; depth: number }> {
  let depth = 0;
  for (const { type, value: text } of jsTokens(sourceOfFunction(callable))) {
    if (/Comment|WhiteSpace|LineTerminator/.test(type)) continue;
    if (type === "TemplateTail" || (type === "Punctuator" && ")]}".includes(text))) depth--;
    yield { text, isName: type === "IdentifierName", depth };
    if (type === "TemplateHead" || (type === "Punctuator" && "([{".includes(text))) depth++;
  }
}

/** The name of a parameter that is destructured, or that the function does not declare. */
const nameAt = (position: number): string => `arg${position + 1}`;

/** The parameters of a function, or of a class's constructor. The name of a rest parameter starts with "...". */
export function parametersOf(callable: Callable): string[] {
  const isClass = /^class\b(?!\s*\()/.test(sourceOfFunction(callable));
  const level = isClass ? 1 : 0;
  let names: string[] | undefined;
  let [previous, beforePrevious] = ["", ""];
  for (const { text, isName, depth } of tokensOfFunction(callable)) {
    if (names === undefined) {
      if (!isClass && depth === 0 && text === "=>") return [previous];
      const isConstructor = previous === "constructor" && beforePrevious !== "." && beforePrevious !== "static";
      if (depth === level && text === "(" && (!isClass || isConstructor)) names = [];
    } else if (depth === level) return names;
    else if (depth === level + 1 && !",)]}".includes(text) && text !== "...") {
      if (previous === "...") names.push(`...${isName ? text : "rest"}`);
      else if (previous === "," || previous === "(") names.push(isName ? text : nameAt(names.length));
    }
    if (depth <= level + 1) [beforePrevious, previous] = [previous, text];
  }
  const parent = Object.getPrototypeOf(callable);
  return isClass && parent.prototype ? parametersOf(parent) : [];
}

/** An argument that is undefined is absent, as it is to a default. */
export function nameArguments(parameters: readonly string[], args: readonly unknown[]): [string, unknown][] {
  const rest = parameters.findIndex((name) => name.startsWith("..."));
  const named = (rest === -1 ? args : args.slice(0, rest)).flatMap((value, at): [string, unknown][] =>
    value === undefined ? [] : [[parameters[at] ?? nameAt(at), value]],
  );
  return rest === -1 || args.length <= rest ? named : [...named, [String(parameters[rest]).slice(3), args.slice(rest)]];
}

/** A port spells `max_length` as `maxLength`, and `class_` as `_class`. */
const bare = (name: string): string => name.replace(/[_.]/g, "").toLowerCase();

export function placeArguments(kind: string, parameters: readonly string[], named: object): unknown[] {
  const args: unknown[] = [];
  for (const [name, value] of Object.entries(named)) {
    const at = [
      parameters.indexOf(name),
      parameters.findIndex((each) => bare(each) === bare(name)),
      Number(/^arg([1-9]\d{0,2})$/.exec(name)?.[1] ?? 0) - 1,
    ].find((position) => position >= 0);
    if (at === undefined || at in args) {
      const remedy = "In the second argument of kindsOf, give this kind a function that has the original's parameters";
      throw new BadInput(`it has no parameter "${name}" among (${parameters.join(", ")}). ${remedy}`, kind);
    }
    if (!parameters[at]?.startsWith("...")) args[at] = value;
    else if (!Array.isArray(value)) throw new BadInput(`"${name}" is not a list`, kind);
    else for (const [offset, item] of value.entries()) args[at + offset] = item;
  }
  return Array.from(args);
}
