// The one table of mutation operators. Each looks at a node, and gives the changes that it would make there.
import type { SyntaxNode } from "@lezer/common";
import type { Language, TextEdit } from "./languages.ts";
import { integerIn, isNumberNode, isTextNode, textIn } from "./literals.ts";

type Range = Pick<TextEdit, "from" | "to">;

interface Context {
  readonly language: Language;
  textOf(range: Range): string;
}

type Operator = (node: SyntaxNode, context: Context) => TextEdit[];

const replace = ({ from, to }: Range, ...replacements: (string | undefined)[]): TextEdit[] =>
  replacements.flatMap((replacement) => (replacement === undefined ? [] : { from, to, replacement }));

function partsOf(node: SyntaxNode): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let part = node.firstChild; part; part = part.nextSibling) if (!part.type.isSkipped) parts.push(part);
  return parts;
}

const isBinary = ({ name }: SyntaxNode): boolean => /^BinaryExp/.test(name);

/** A binary expression's operator, which in Python may be two words. */
function signOf(node: SyntaxNode): Range | undefined {
  const inner = isBinary(node) ? partsOf(node).slice(1, -1) : [];
  return inner[0] && { from: inner[0].from, to: (inner.at(-1) as SyntaxNode).to };
}

/** A table in which each sign of a pair leads to the other. */
const pairs = (...all: [string, string][]): Map<string, string> =>
  new Map(
    all.flatMap(([a, b]): [string, string][] => [
      [a, b],
      [b, a],
    ]),
  );

const BOUNDARIES = pairs(["<", "<="], [">", ">="]);
const OPPOSITES = pairs(["==", "!="], ["===", "!=="]);
const PYTHON_OPPOSITES = pairs(["is", "is not"], ["in", "not in"]);
const CONNECTIVES = pairs(["&&", "||"], ["and", "or"]);
const ARITHMETIC = new Map([...pairs(["+", "-"], ["*", "/"], ["<<", ">>"]), ["%", "*"], ["//", "*"]]);
const UPDATES = pairs(["+=", "-="], ["*=", "/="], ["++", "--"]);

function swap(node: SyntaxNode, { textOf }: Context, table: ReadonlyMap<string, string>): TextEdit[] {
  const sign = signOf(node);
  return sign ? replace(sign, table.get(textOf(sign))) : [];
}

const swapEquality: Operator = (node, context) => [
  ...swap(node, context, OPPOSITES),
  ...(context.language.name === "python" ? swap(node, context, PYTHON_OPPOSITES) : []),
];

const dropNot: Operator = (node, { textOf, language }) => {
  const [sign, operand] = /^UnaryExp/.test(node.name) ? partsOf(node) : [];
  return sign && operand && textOf(sign) === language.not.trim() ? replace(node, textOf(operand)) : [];
};

/** The condition that a node is, without its parentheses, and whether it keeps a loop going. */
function conditionAt(node: SyntaxNode, { textOf }: Context): { test: SyntaxNode; isLoop: boolean } | undefined {
  const { parent, name } = node;
  // Rust's `if let` binds names, and Go's `if` may start with a statement.
  if (!parent || !/Exp|Name$|^Identifier$|^MethodInvocation$|Access$/.test(name) || /Statement$/.test(name))
    return undefined;
  const [before, after] = [node.prevSibling?.name, node.nextSibling];
  const isTernary = /^(?:Conditional|Ternary)Expression$/.test(parent.name) && after !== null && textOf(after) === "?";
  const isIf = before === "if" || before === "elif" || (parent.name === "IfStatement" && before === ";");
  const isInFor = /^For(?:Spec|Clause)$/.test(parent.name) && after?.name === ";" && isBinary(node);
  const isLoop = before === "while" || isInFor || (before === "for" && after?.name === "Block");
  if (!(isTernary || isLoop || (isIf && after?.name !== ";"))) return undefined;
  return { test: name === "ParenthesizedExpression" ? (partsOf(node)[1] ?? node) : node, isLoop };
}

const fix = (node: SyntaxNode, result: boolean, { language, textOf }: Context): TextEdit[] =>
  replace(node, language.fixed?.(textOf(node), result) ?? language.booleans[+result]);

export const OPERATORS = {
  boundary: (node, context) => swap(node, context, BOUNDARIES),

  "negated condition"(node, context) {
    const { test } = conditionAt(node, context) ?? {};
    // Otherwise it would repeat the change that the condition's own node gets.
    const isPlain = test && [...swapEquality(test, context), ...dropNot(test, context)].length === 0;
    const negated = isPlain ? replace(test, `${context.language.not}(${context.textOf(test)})`) : [];
    return [...negated, ...swapEquality(node, context), ...dropNot(node, context)];
  },

  "dropped condition"(node, context) {
    const { test, isLoop } = conditionAt(node, context) ?? {};
    // A loop that never ends would only cost a timeout.
    const whole = test ? (isLoop ? [false] : [true, false]).flatMap((result) => fix(test, result, context)) : [];
    const sign = signOf(node);
    const word = sign ? context.textOf(sign) : "";
    if (!CONNECTIVES.has(word)) return whole;
    const isChained = (part: SyntaxNode): boolean => context.textOf(signOf(part) ?? part) === word;
    const parts = partsOf(node);
    const operands = [parts[0], parts.at(-1)].filter((part) => part && !isChained(part)) as SyntaxNode[];
    return [...whole, ...operands.flatMap((operand) => fix(operand, word === "&&" || word === "and", context))];
  },

  connective: (node, context) => swap(node, context, CONNECTIVES),

  arithmetic(node, context) {
    const joinsText = (each: SyntaxNode): boolean =>
      partsOf(each).some(
        (part) => (isTextNode(part) && part.name !== context.language.character) || (isBinary(part) && joinsText(part)),
      );
    if (isBinary(node)) return joinsText(node) ? [] : swap(node, context, ARITHMETIC);
    const updated = /Op$/.test(node.name) ? UPDATES.get(context.textOf(node)) : undefined;
    return updated && node.parent && !joinsText(node.parent) ? replace(node, updated) : [];
  },

  constant(node, { language, textOf }) {
    if (/^Bool(?:ean(?:Literal)?)?$/.test(node.name))
      return replace(node, language.booleans[+(textOf(node) === language.booleans[0])]);
    if (node.name === language.character) {
      const code = textIn(textOf(node)).codePointAt(0) ?? 0;
      const beside = [code + 1, code - 1].filter((each) => each >= 0x20 && each < 0x7f);
      const prefix = textOf(node).startsWith("b") ? "b" : "";
      return replace(node, ...beside.map((each) => `${prefix}'${String.fromCharCode(each).replace(/['\\]/, "\\$&")}'`));
    }
    // Rust's `pair.0` names a field, and `0u8` has nothing below it.
    const integer = isNumberNode(node) && node.parent?.name !== "FieldExpression" ? integerIn(textOf(node)) : undefined;
    if (integer === undefined) return [];
    const { value, spell } = integer;
    return replace(node, spell(value + 1n), /^0_?u/.test(textOf(node)) ? undefined : spell(value - 1n));
  },

  "dropped statement"(node, { language, textOf }) {
    const { name, parent, firstChild } = node;
    if (!language.droppable.test(name) || !parent) return [];
    // A docstring or a directive does nothing, and the head of Go's `if`, `for` or `switch` has no place for a block.
    if ((firstChild && isTextNode(firstChild)) || (language.name === "go" && !/Block$/.test(parent.name))) return [];
    // Without a semicolon it is the value of its block.
    if (language.name === "rust" && !textOf(node).endsWith(";")) return [];
    // Dropping a function's result or a module's definition breaks every case, which says nothing of the suite.
    const isResult = name === "ReturnStatement" && /Func|Method/.test(parent.parent?.name ?? "");
    return isResult || (name === "AssignStatement" && parent.type.isTop) ? [] : replace(node, language.emptyStatement);
  },
} satisfies Record<string, Operator>;
