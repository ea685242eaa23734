// A report's file, and its badge, are named SUITE.SUBJECT[~HASH][.only-HASH][.I-of-N][~HASH].

import { sha256 } from "../json/digest.ts";
import type { Report, Selection } from "./report.ts";
import { criteriaOf, selectionKey } from "./shard.ts";

export interface Pair {
  readonly suite: string;
  readonly subject: string;
}

export const pairKey = ({ suite, subject }: Pair): string => JSON.stringify([suite, subject]);

/** Which of a pair's cases a file is about. */
export interface SelectedPart {
  /** A hash of a selection. The one that a config gives its suite has none, since it is all that the config runs. */
  readonly only?: string | undefined;
  /** `I/N`. */
  readonly shard?: string | undefined;
}

/** What a file is named after. A pair that could not run has no report. */
export interface FileLabel extends Pair, SelectedPart {
  readonly report?: Report | undefined;
}

/** Two names and the suffixes must fit in the 255 bytes of a file's name. */
const MAX_NAME = { characters: 80, bytes: 96 } as const;
const SUFFIXES = /^(?:\.only-([\da-f]{8}))?(?:\.(\d+)-of-(\d+))?(?:~[\da-f]{8})?\.json$/;

const shortHash = (...parts: readonly unknown[]): string => sha256(JSON.stringify(parts)).slice(0, 8);

export const hashOfSelection = (selection: Selection | undefined): string | undefined =>
  criteriaOf(selection) && shortHash(selectionKey(selection));

function plainName(name: string): string {
  const characters = [...name.replace(/[^\p{L}\p{N}@._-]+/gu, "-").replace(/^[.-]+/, "")].slice(0, MAX_NAME.characters);
  while (Buffer.byteLength(characters.join("")) > MAX_NAME.bytes) characters.pop();
  return characters.join("") || "_";
}

const plainStem = ({ suite, subject }: Pair): string => `${plainName(suite)}.${plainName(subject)}`;

/** Has a hash unless the two names can be read back from it, so no other pair has the same. */
function stemOfPair(pair: Pair): string {
  const stem = plainStem(pair);
  // A dot before a digit is part of a version, as in toml@1.0.0.
  const [, suite, subject] = /^(.*?)\.(\D.*)$/.exec(stem) ?? /^(.*)\.(.*)$/.exec(stem) ?? [];
  const isClear = suite === pair.suite && subject === pair.subject && !/\.(?:only-\w+|\d+-of-\d+)$/.test(stem);
  return isClear ? stem : `${stem}~${shortHash(pair.suite, pair.subject)}`;
}

/** A name without its extension, and then longer ones that tell it from a namesake. */
function namesOf(file: FileLabel): string[] {
  const { suite, subject, only, shard, report } = file;
  const stem = [stemOfPair(file), only && `only-${only}`, shard?.replace("/", "-of-")].filter(Boolean).join(".");
  const traits = [[suite, subject, selectionKey(report?.selection)], [report?.suite, report?.subject], report?.digest];
  return [stem, ...traits.map((_, at) => `${stem}~${shortHash(...traits.slice(0, at + 1))}`)];
}

/**
 * A name without an extension for each file. Reports of two versions of a pair, and pairs that differ only in letter
 * case, all get a longer name, so that none has the short one because of its position. Equal reports share a name.
 */
export function stemsOf(files: readonly FileLabel[]): string[] {
  const names = files.map(namesOf);
  const users = new Map<string, Set<string | undefined>>();
  for (const own of names)
    for (const name of own) users.set(name.toLowerCase(), new Set(users.get(name.toLowerCase())).add(own.at(-1)));
  return names.map((own) => own.find((name) => users.get(name.toLowerCase())?.size === 1) as string);
}

/** What a file's name says of the pair's report in it. Undefined if the user has named it, as for a copy to keep. */
export function partInName(file: string, pair: Pair): SelectedPart | undefined {
  const name = file.replace(/^.*[\\/]/s, "");
  const [stem, plain] = [stemOfPair(pair), plainStem(pair)];
  if (!name.startsWith(plain)) return undefined;
  // Reports of 0.2.0 have no hash, and may have a number in its place.
  const rest = name.slice(name.startsWith(stem) ? stem.length : plain.length);
  const match = SUFFIXES.exec(stem === plain ? rest : rest.replace(/(?<!-of)-\d(?=\.json$)/, ""));
  return match ? { only: match[1], shard: match[2] && `${match[2]}/${match[3]}` } : undefined;
}

/** `isMain` is for a report whose selection, if it has one, is the config's. */
export function labelOf(report: Report, isMain: boolean): FileLabel {
  const { suite, subject, selection } = report;
  const only = isMain ? undefined : hashOfSelection(selection);
  return { suite: suite.name, subject: subject.name, only, shard: selection?.shard, report };
}

/** Whether a stored report is of all that its run's config or suite holds, or is a shard of that. */
export function isMainReport({ file, report }: { readonly file: string; readonly report: Report }): boolean {
  if (criteriaOf(report.selection) === undefined) return true;
  const part = partInName(file, { suite: report.suite.name, subject: report.subject.name });
  return part !== undefined && part.only === undefined;
}
