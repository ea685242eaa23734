import type { Parser, SyntaxNode } from "@lezer/common";
import { JAVASCRIPT_PROBING, type Probing, PYTHON_PROBING } from "./probes.ts";
import { JAVASCRIPT_SWITCHING, type Switching } from "./switching/sites.ts";

/** Replaces the text between two offsets. */
export interface TextEdit {
  readonly from: number;
  readonly to: number;
  readonly replacement: string;
}

/** What the operators need to know of a language. Nodes go by the names that its Lezer grammar gives them. */
export interface Language {
  /** As the JSON report spells it. */
  readonly name: string;
  loadParser(): Promise<Parser>;
  /** The text as the parser is to see it, with the same offsets. */
  forParser?(text: string): string;
  readonly files: RegExp;
  readonly booleans: readonly [no: string, yes: string];
  readonly not: string;
  /** A condition with a fixed result, where the bare constant would not compile. */
  fixed?(condition: string, result: boolean): string;
  /** Statements that may be dropped, and what takes their place. */
  readonly droppable: RegExp;
  readonly emptyStatement: string;
  /** Literals that are one character, and count as numbers. */
  readonly character?: string;
  /** Code that compiles, and fails when it runs. It goes into each function, or after `header`, or at the end. */
  readonly trap: {
    readonly code: string;
    /** The offset for it, if the node is the body of a function. */
    inFunction?(node: SyntaxNode): number | undefined;
    readonly header?: RegExp;
  };
  /** Where `trap` fails as the file is loaded: a change that makes this node fail when it is called, if it is a function. */
  callTrap?(node: SyntaxNode): TextEdit | undefined;
  /** Absent if the lines that run cannot be measured. */
  readonly probing?: Probing;
  /** Absent if each mutant needs a process of its own. */
  readonly switching?: Switching;
}

const C_LIKE = { booleans: ["false", "true"], not: "!", emptyStatement: ";" } as const;

const insertion = (at: number, replacement: string): TextEdit => ({ from: at, to: at, replacement });

const THROW = 'throw new Error("invigil");';

const JAVASCRIPT = {
  ...C_LIKE,
  droppable: /^(?:Expression|Throw|Break|Continue|Return)Statement$/,
  probing: JAVASCRIPT_PROBING,
  switching: JAVASCRIPT_SWITCHING,
  trap: { code: `if (Date.now()) ${THROW}\n`, header: /^(?:#!.*\r?\n)?/ },
  callTrap(node: SyntaxNode): TextEdit | undefined {
    const body = node.getChild("ParamList") && node.lastChild;
    if (body?.name === "Block") return insertion(body.from + 1, ` if (Date.now()) ${THROW} `);
    return body && node.name === "ArrowFunction"
      ? insertion(body.from, `Date.now() ? (() => { ${THROW} })() : `)
      : undefined;
  },
} as const;

const javascriptWith = (dialect: string) => async (): Promise<Parser> =>
  (await import("@lezer/javascript")).parser.configure({ dialect });

/** Where a block's statements begin, past the nodes that must come `first`. */
const startOf = (block: SyntaxNode, first: string): number => block.getChildren(first).at(-1)?.to ?? block.from + 1;

const LANGUAGES: readonly Language[] = [
  { ...JAVASCRIPT, name: "javascript", loadParser: javascriptWith("jsx"), files: /\.(?:[cm]?js|jsx)$/i },
  { ...JAVASCRIPT, name: "typescript", loadParser: javascriptWith("ts"), files: /(?<!\.d)\.[cm]?ts$/i },
  { ...JAVASCRIPT, name: "typescript", loadParser: javascriptWith("ts jsx"), files: /\.tsx$/i },
  {
    name: "python",
    loadParser: async () => (await import("@lezer/python")).parser,
    files: /\.py$/i,
    booleans: ["False", "True"],
    not: "not ",
    droppable: /^(?:Expression|Assign|Update|Raise|Break|Continue|Return|Delete)Statement$/,
    emptyStatement: "pass",
    probing: PYTHON_PROBING,
    trap: {
      code: 'raise SystemExit("invigil")\n',
      header: /^(?:[\s\S]*^from __future__ (?:[^(\n]*|[^(\n]*\([^)]*\).*\r?)\n)?/m,
    },
    callTrap(node) {
      const body = node.name === "FunctionDefinition" ? node.getChild("Body") : null;
      return body ? { from: body.from, to: body.to, replacement: ': raise SystemExit("invigil")\n' } : undefined;
    },
  },
  {
    ...C_LIKE,
    name: "go",
    loadParser: async () => (await import("@lezer/go")).parser,
    // The grammar does not end a statement at a line that ends in `true` or `false`.
    forParser: (text) => text.replace(/\b(true|false)(?<!\/\/.*)(?=[ \t]*(?:\/\/|\r?\n))\s/g, "$1;"),
    files: /(?<!_test)\.go$/i,
    // Go refuses a variable or an import that is no longer used.
    fixed: (condition, result) => (result ? `(true || ${condition})` : `false && (${condition})`),
    droppable: /^(?:Assignment|(?:Expr|IncDec|Goto|Return)Statement)$/,
    emptyStatement: "{}",
    character: "Rune",
    trap: { code: '\nfunc init() { panic("invigil") }\n' },
    callTrap(node) {
      const body = /^(?:Function|Method)Decl$/.test(node.name) ? node.getChild("Block") : null;
      return body ? insertion(body.from + 1, ' if true { panic("invigil") }; ') : undefined;
    },
  },
  {
    ...C_LIKE,
    name: "rust",
    loadParser: async () => (await import("@lezer/rust")).parser,
    files: /\.rs$/i,
    droppable: /^ExpressionStatement$/,
    emptyStatement: "{}",
    character: "Char",
    trap: {
      code: ' if true { panic!("invigil") } ',
      // A `const fn` may run in the compiler, where a panic fails the build.
      inFunction: (node) =>
        node.name === "Block" && node.parent?.name === "FunctionItem" && !node.parent.getChild("const")
          ? startOf(node, "InnerAttribute")
          : undefined,
    },
  },
  {
    ...C_LIKE,
    name: "java",
    loadParser: async () => (await import("@lezer/java")).parser,
    files: /\.java$/i,
    // Java refuses the body of `while (false)` as unreachable, and the code after `while (true)`.
    fixed: (condition, result) => (result ? `(true || ${condition})` : `false && (${condition})`),
    droppable: /^(?:Expression|Throw|Break|Continue|Return)Statement$/,
    character: "CharacterLiteral",
    trap: {
      code: ' if (true) throw new Error("invigil"); ',
      inFunction: (node) =>
        node.name === "ConstructorBody" || (node.name === "Block" && node.parent?.name === "MethodDeclaration")
          ? startOf(node, "ExplicitConstructorInvocation")
          : undefined,
    },
  },
];

export const LANGUAGE_NAMES = "JavaScript, TypeScript, Python, Go, Rust or Java";

export const languageOf = (file: string): Language | undefined => LANGUAGES.find(({ files }) => files.test(file));
