// Reads from a JavaScript file's syntax that it has nowhere to keep anything between calls. In doubt, it has.
import type { SyntaxNode } from "@lezer/common";

type TextOf = (node: SyntaxNode) => string;

const MAKES_OBJECT = /^(?:Array|Object|New|Call|TaggedTemplate)Expression$/;
/** Calls that make nothing which could change. The last is what compilers begin a CommonJS module with. */
const HARMLESS_CALL = /^(?:require\(|Symbol\b|Object\.defineProperty\(exports, ["']__esModule)/;
/** These change their first argument. */
const WRITING_CALL = /^(?:Object|Reflect)\.(?:assign|set|define|delete)/;
/** Ways to an object that lasts, which may then be changed under another name. */
const SHARED = /^(?:globalThis|global|window|self)$/;
/** Of arrays and sets. */
const CHANGING_METHOD = /^(?:add|clear|copyWithin|delete|fill|pop|push|reverse|shift|sort|splice|unshift)$/;

function* descendantsOf(node: SyntaxNode): Generator<SyntaxNode> {
  for (const cursor = node.cursor(); cursor.next() && cursor.from < node.to; ) yield cursor.node;
}

function* ancestorsOf(node: SyntaxNode): Generator<SyntaxNode> {
  for (let parent = node.parent; parent; parent = parent.parent) yield parent;
}

/** Otherwise it is in a function, or in a field that each instance gets. */
export const runsAtLoad = (node: SyntaxNode): boolean =>
  ![...ancestorsOf(node)].some(
    (outer) => outer.getChild("ParamList") || (outer.name === "PropertyDeclaration" && !outer.getChild("static")),
  );

/** Whether this `this` is an instance of a class. Any other may be a class, or the object that the file exports. */
function isInstance(node: SyntaxNode): boolean {
  const member = [...ancestorsOf(node)].find(({ parent }) => parent?.name === "ClassBody");
  return member !== undefined && !member.getChild("static");
}

/** The `a.b[c]` that begins with this `a`, through parentheses and TypeScript's `as` and `!`. */
function pathFrom(node: SyntaxNode, textOf: TextOf): SyntaxNode {
  const { parent, prevSibling, nextSibling } = node;
  const isCast = nextSibling !== null && /^(?:as|satisfies|!)$/.test(textOf(nextSibling));
  const goesOn =
    parent?.name === "ParenthesizedExpression" || (!prevSibling && (parent?.name === "MemberExpression" || isCast));
  return parent && goesOn ? pathFrom(parent, textOf) : node;
}

function isWritten(node: SyntaxNode, textOf: TextOf): boolean {
  const { parent, prevSibling, nextSibling } = pathFrom(node, textOf);
  if (parent?.name === "ArgList")
    return prevSibling?.name === "(" && WRITING_CALL.test(textOf(parent.parent ?? parent));
  if (parent?.name === "AssignmentExpression") return !prevSibling;
  if (/^For(?:In|Of)Spec$/.test(parent?.name ?? "")) return /^(?:in|of)$/.test(nextSibling?.name ?? "");
  const isUnary = /^(?:Unary|Postfix)Expression$/.test(parent?.name ?? "");
  return isUnary && [prevSibling, nextSibling].some((sign) => sign && /^(?:\+\+|--|delete)$/.test(textOf(sign)));
}

/** Whether this use of a table neither changes it nor passes it on. */
function onlyReads(node: SyntaxNode, textOf: TextOf): boolean {
  const { parent, prevSibling } = node;
  if (/^(?:in|of|Spread)$/.test(prevSibling?.name ?? "")) return true;
  const member = parent?.name === "MemberExpression" && !prevSibling ? parent.lastChild : null;
  return member !== null && !CHANGING_METHOD.test(textOf(member));
}

/** The array, set or object of plain values that a variable starts as, unless other files can reach it. */
function flatTableOf(variable: SyntaxNode, textOf: TextOf): SyntaxNode | undefined {
  let sign = variable.nextSibling;
  if (sign?.name === "TypeAnnotation") sign = sign.nextSibling;
  const table = sign?.name === "Equals" && variable.parent?.parent?.type.isTop ? sign.nextSibling : null;
  const start = table && /^(?:new Set(?:<\w+>)?\(\[|[[{])/.exec(textOf(table));
  if (!table || !start) return undefined;
  const isNested = ({ name, from }: SyntaxNode): boolean =>
    from >= table.from + start[0].length && (MAKES_OBJECT.test(name) || /^(?:RegExp|ParamList)$/.test(name));
  return [...descendantsOf(table)].some(isNested) ? undefined : table;
}

/** What a file imports, or undefined if it may keep state of its own. */
export function importsIfStateless(top: SyntaxNode, textOf: TextOf): string[] | undefined {
  const nodes = [...descendantsOf(top)];
  const variables = nodes.filter(({ name }) => name === "VariableDefinition");
  const all = new Set(variables.map(textOf));
  // A function's name belongs to the code around it.
  const outer = variables.filter((each) =>
    runsAtLoad(each.parent?.name === "FunctionDeclaration" ? each.parent : each),
  );
  const outerNames = new Set(outer.map(textOf));
  const tables = new Map(
    outer.flatMap((variable) => {
      const table = flatTableOf(variable, textOf);
      return table ? [[textOf(variable), table] as const] : [];
    }),
  );

  const tableStarts = new Set(Array.from(tables.values(), ({ from }) => from));

  const makesState = (node: SyntaxNode): boolean => {
    if (node.name === "RegExp") return /[gy][a-z]*$/.test(textOf(node)) && runsAtLoad(node);
    if (!MAKES_OBJECT.test(node.name) || !runsAtLoad(node)) return false;
    if ([node, ...ancestorsOf(node)].some(({ from }) => tableStarts.has(from))) return false;
    const isInHarmlessCall = node.parent?.name === "ArgList" && HARMLESS_CALL.test(textOf(node.parent.parent ?? node));
    const isExports = /^(?:module\.exports\s*=|export\s+default)\s*\{/.test(textOf(node.parent ?? node).slice(0, 80));
    return !(HARMLESS_CALL.test(textOf(node)) || isInHarmlessCall || isExports);
  };
  const changesState = (node: SyntaxNode): boolean => {
    const name = textOf(node);
    // Destructuring assigns to any number of names.
    if (/^(?:Object|Array)(?:Pattern|Expression)$/.test(node.name))
      return node.parent?.name === "AssignmentExpression" && !node.prevSibling;
    if (node.name === "this") return !isInstance(node);
    if (node.name === "PropertyName") return name === "constructor" && isWritten(node.parent ?? node, textOf);
    if (node.name === "PropertyDefinition") return tables.has(name) && !node.parent?.getChild(":");
    if (node.name !== "VariableName") return false;
    if (tables.has(name) ? !onlyReads(node, textOf) : SHARED.test(name) && !all.has(name)) return true;
    return (outerNames.has(name) || !all.has(name)) && isWritten(node, textOf) && !runsAtLoad(node);
  };
  if (nodes.some((node) => makesState(node) || changesState(node))) return undefined;

  return nodes.flatMap((node) => {
    const isCall = node.name === "DynamicImport" || (node.name === "CallExpression" && /^require\(/.test(textOf(node)));
    const isDeclaration =
      node.name === "ImportDeclaration" || (node.name === "ExportDeclaration" && node.getChild("from"));
    if (!(isCall || isDeclaration) || node.getChild("type")) return [];
    // One that is computed is no file's name.
    const specifier = (node.getChild("ArgList") ?? node).getChild("String");
    return specifier ? textOf(specifier).slice(1, -1) : "";
  });
}
