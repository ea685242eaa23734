import type { Language } from "./languages.ts";
import { type Literal, literalAt } from "./literals.ts";
import { type Change, OPERATORS } from "./operators.ts";

export interface SourceFile {
  /** As it is shown. */
  readonly name: string;
  /** Relative to the folder that is copied. */
  readonly path: string;
  readonly text: string;
  readonly language: Language;
}

/** Both count from 1. */
export type Position = { readonly line: number; readonly column: number };

export interface Mutant extends Change {
  /** The same in every run on this source, whatever is sampled. */
  readonly id: string;
  readonly source: Source;
  readonly operator: keyof typeof OPERATORS;
  readonly start: Position;
  readonly end: Position;
}

export interface Source extends SourceFile {
  /** In the order of the text. */
  readonly mutants: readonly Mutant[];
  readonly literals: readonly Literal[];
  /** The text, changed so that it fails as soon as it runs. */
  readonly trapped: string;
  /** The first line that the parser could not read, if any. */
  readonly unreadLine: number | undefined;
}

/** Types, imports and annotations, where a change would do nothing or not compile. */
const INERT =
  /^(?:Type(?:Annotation|AliasDeclaration|Def|ArgList|ParamList)|(?:Literal|Array)Type|(?:Interface|Ambient|Use)Declaration|Import(?:Declaration|Statement|Decl)|Annotation|(?:Inner)?Attribute|AssertStatement)$/;
const RUST_TEST = /^#\[(?:cfg\(test\)|test)\]/;

export const mutatedText = ({ source: { text }, from, to, replacement }: Mutant): string =>
  text.slice(0, from) + replacement + text.slice(to);

/** How many of the ascending offsets are at most `limit`. */
function countUpTo(offsets: readonly number[], limit: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Finds a file's mutants, and what else `mutate` needs from its syntax. */
export async function parseSource(file: SourceFile): Promise<Source> {
  const { text, language } = file;
  const { trap } = language;
  const textOf = ({ from, to }: Pick<Change, "from" | "to">): string => text.slice(from, to);
  const changes = new Map<string, Change & Pick<Mutant, "operator">>();
  const literals: Literal[] = [];
  const errors: number[] = [];
  const traps = trap.functions ? [] : [trap.header ? (trap.header.exec(text)?.[0].length ?? 0) : text.length];

  const parser = await language.loadParser();
  parser.parse(language.forParser?.(text) ?? text).iterate({
    enter({ node }) {
      if (node.type.isError) errors.push(node.from);
      // In Java an interface may hold code.
      const isInert = INERT.test(node.name) && !(node.name === "InterfaceDeclaration" && language.name === "java");
      if (node.type.isError || isInert || (node.name === "AttributeItem" && RUST_TEST.test(textOf(node)))) return false;
      if (node.name === "Block" && node.parent?.name === trap.functions) traps.push(node.from + 1);
      const literal = literalAt(node, textOf(node));
      if (literal) literals.push(literal);
      for (const [operator, changesAt] of Object.entries(OPERATORS)) {
        for (const change of changesAt(node, { language, textOf })) {
          const key = `${change.from} ${change.to} ${change.replacement}`;
          if (change.replacement !== textOf(change))
            changes.set(key, { ...change, operator: operator as Mutant["operator"] });
        }
      }
      return true;
    },
  });

  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const positionOf = (offset: number): Position => {
    const line = countUpTo(starts, offset);
    return { line, column: offset - (starts[line - 1] as number) + 1 };
  };
  const mutants: Mutant[] = [];
  const source: Source = {
    ...file,
    mutants,
    literals,
    trapped: [0, ...traps].map((from, at) => text.slice(from, traps[at])).join(trap.code),
    unreadLine: errors[0] === undefined ? undefined : positionOf(errors[0]).line,
  };
  for (const change of [...changes.values()].sort((a, b) => a.from - b.from)) {
    const { from, to } = change;
    if (countUpTo(errors, to) > countUpTo(errors, from - 1)) continue;
    const id = `${file.name}#${mutants.length + 1}`;
    mutants.push({ ...change, id, source, start: positionOf(from), end: positionOf(to) });
  }
  return source;
}
