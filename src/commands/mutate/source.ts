import { placesIn } from "../../documents/document.ts";
import type { Language, TextEdit } from "./languages.ts";
import { literalAt, type SourceConstant } from "./literals.ts";
import { OPERATORS } from "./operators.ts";
import type { LineProbe } from "./probes.ts";
import type { SwitchSite } from "./switching/sites.ts";

export interface SourceFile {
  /** As it is shown. */
  readonly name: string;
  /** Absolute, and of the user's own file. */
  readonly path: string;
  readonly text: string;
  readonly language: Language;
}

/** Both count from 1. */
export type Position = { readonly line: number; readonly column: number };

export interface Mutant extends TextEdit {
  /** The same in every run on this source, whatever is sampled. */
  readonly id: string;
  readonly source: ParsedSource;
  readonly operator: keyof typeof OPERATORS;
  readonly start: Position;
  readonly end: Position;
  /** The smallest piece of code that must run for the change to have an effect, if there is one. */
  readonly probe: LineProbe | undefined;
  /** The code that a switch would replace, if there is any. */
  readonly site: SwitchSite | undefined;
}

export interface ParsedSource extends SourceFile {
  /** In the order of the text. */
  readonly mutants: readonly Mutant[];
  readonly literals: readonly SourceConstant[];
  readonly sites: readonly SwitchSite[];
  /** The text, changed so that it fails as soon as it runs. */
  readonly trapped: string;
  /** Where `trapped` shows only that the file is loaded: the text with functions that fail, and the mutants in those. */
  readonly calls: { readonly trapped: string; readonly mutants: readonly Mutant[] };
  /** The offset for the function that probes call. */
  readonly definitionAt: number;
  /** The first line that the parser could not read, if any. */
  readonly unreadLine: number | undefined;
}

/** Types, imports and annotations, where a change would do nothing or not compile. */
const INERT =
  /^(?:Type(?:Annotation|AliasDeclaration|Def|ArgList|ParamList)|(?:Literal|Array)Type|(?:Interface|Ambient|Use)Declaration|Import(?:Declaration|Statement|Decl)|Annotation|(?:Inner)?Attribute|AssertStatement)$/;
const RUST_TEST = /^#\[(?:cfg\((?:all\()?|\w+::)?test\b/;

const withChange = (text: string, { from, to, replacement }: TextEdit): string =>
  text.slice(0, from) + replacement + text.slice(to);

export const mutatedText = (mutant: Mutant): string => withChange(mutant.source.text, mutant);

const holding =
  (change: TextEdit) =>
  ({ from, to }: LineProbe): boolean =>
    from <= change.from && change.to <= to;

/** Two characters that would be read as one token, as in `returna` or `a++b`. */
const JOINED = /^(?:[\p{ID_Continue}$]{2}|\+\+|--|\/[/*])$/u;

function spaced(text: string, { from, to, replacement }: TextEdit): string {
  const gap = (pair: string): string => (JOINED.test(pair) ? " " : "");
  const [before, after] = [text.charAt(from - 1) + replacement.charAt(0), replacement.slice(-1) + text.charAt(to)];
  return gap(before) + replacement + gap(after);
}

/** Finds a file's mutants, and what else `mutate` needs from its syntax. */
export async function parseSource(file: SourceFile): Promise<ParsedSource> {
  const { text, language } = file;
  const { trap } = language;
  const textOf = ({ from, to }: Pick<TextEdit, "from" | "to">): string => text.slice(from, to);
  const changes = new Map<string, TextEdit & Pick<Mutant, "operator" | "probe" | "site">>();
  const literals: SourceConstant[] = [];
  const errors: number[] = [];
  const sites: SwitchSite[] = [];
  const functions: { from: number; to: number; trap: TextEdit }[] = [];
  const traps = trap.inFunction ? [] : [trap.header ? (trap.header.exec(text)?.[0].length ?? 0) : text.length];

  const parser = await language.loadParser();
  const tree = parser.parse(language.forParser?.(text) ?? text);
  /** Those around the current node, the outermost first. */
  const [probes, openSites]: [LineProbe[], SwitchSite[]] = [[], []];
  // Python makes a function a generator for a `yield` that never runs.
  const probeOf = (change: TextEdit): LineProbe | undefined =>
    /\byield\b/.test(textOf(change)) ? undefined : probes.findLast(holding(change));
  tree.iterate({
    enter({ node }) {
      if (node.type.isError) errors.push(node.from);
      // In Java an interface may hold code.
      const isInert = INERT.test(node.name) && !(node.name === "InterfaceDeclaration" && language.name === "java");
      const isTest =
        node.name === "AttributeItem" && node.getChildren("Attribute").some((each) => RUST_TEST.test(textOf(each)));
      if (node.type.isError || isInert || isTest) return false;
      const trapAt = trap.inFunction?.(node);
      if (trapAt !== undefined) traps.push(trapAt);
      const callTrap = node.from >= (functions.at(-1)?.to ?? 0) && language.callTrap?.(node);
      if (callTrap) functions.push({ from: node.from, to: node.to, trap: callTrap });
      for (const open of [probes, openSites]) while ((open.at(-1)?.to ?? Infinity) <= node.from) open.pop();
      const probe = language.probing?.probeAt(node, text);
      if (probe) probes.push(probe);
      const site = language.switching?.siteAt(node);
      if (site) for (const list of [sites, openSites]) list.push(site);
      const literal = literalAt(node, textOf(node));
      if (literal) literals.push(literal);
      for (const [operator, changesAt] of Object.entries(OPERATORS)) {
        for (const change of changesAt(node, { language, textOf })) {
          const key = `${change.from} ${change.to} ${change.replacement}`;
          if (change.replacement !== textOf(change))
            changes.set(key, {
              ...change,
              replacement: spaced(text, change),
              operator: operator as Mutant["operator"],
              probe: probeOf(change),
              site: openSites.findLast(holding(change)),
            });
        }
      }
      return true;
    },
  });

  const placeOf = placesIn(file.name, text);
  const positionOf = (offset: number): Position => {
    const { line = 1, column = 1 } = placeOf(offset);
    return { line, column };
  };
  // A constructor's trap follows its call of `super`, which may hold a method.
  traps.sort((a, b) => a - b);
  const [mutants, inFunctions]: [Mutant[], Mutant[]] = [[], []];
  const source: ParsedSource = {
    ...file,
    mutants,
    literals,
    sites,
    trapped: [0, ...traps].map((from, at) => text.slice(from, traps[at])).join(trap.code),
    calls: {
      trapped: functions.reduceRight((changed, each) => withChange(changed, each.trap), text),
      mutants: inFunctions,
    },
    definitionAt: language.probing?.definitionAt(tree.topNode, text) ?? 0,
    unreadLine: errors[0] === undefined ? undefined : positionOf(errors[0]).line,
  };
  for (const change of [...changes.values()].sort((a, b) => a.from - b.from)) {
    const { from, to } = change;
    if (errors.some((at) => from <= at && at <= to)) continue;
    const id = `${file.name}#${mutants.length + 1}`;
    const mutant = { ...change, id, source, start: positionOf(from), end: positionOf(to) };
    mutants.push(mutant);
    if (functions.some((each) => each.from <= from && to <= each.to)) inFunctions.push(mutant);
  }
  return source;
}
